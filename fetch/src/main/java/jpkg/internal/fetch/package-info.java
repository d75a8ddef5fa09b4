/** Targets, and the runtimes that serve them. */
@NullMarked
package jpkg.internal.fetch;

import org.jspecify.annotations.NullMarked;
