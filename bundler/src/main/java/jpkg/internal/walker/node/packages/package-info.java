/** Which package a file belongs to, and which packages ship. */
@NullMarked
package jpkg.internal.walker.node.packages;

import org.jspecify.annotations.NullMarked;
