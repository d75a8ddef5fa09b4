/** Node's module resolution, over a cached view of the disk. */
@NullMarked
package jpkg.internal.resolve;

import org.jspecify.annotations.NullMarked;
