/** Finds what a script names, without parsing it. */
@NullMarked
package jpkg.internal.scan;

import org.jspecify.annotations.NullMarked;
