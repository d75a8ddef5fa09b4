/** Node's module resolution, over a cached view of the disk. */
@NullMarked
package jpkg.internal.node.resolve;

import org.jspecify.annotations.NullMarked;
