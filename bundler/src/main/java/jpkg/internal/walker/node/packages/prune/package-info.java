/** Drops from installed packages what programs rarely load. */
@NullMarked
package jpkg.internal.walker.node.packages.prune;

import org.jspecify.annotations.NullMarked;
