/** The command lines. Nothing outside this package prints. */
@NullMarked
package jpkg.internal.cli;

import org.jspecify.annotations.NullMarked;
