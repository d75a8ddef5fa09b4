/** Finds what a jar needs: the rest of its class path, and what its classes name. */
@NullMarked
package jpkg.internal.walker.jvm;

import org.jspecify.annotations.NullMarked;
