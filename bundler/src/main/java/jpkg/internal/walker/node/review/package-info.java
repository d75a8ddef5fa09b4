/** Warnings about the finished set of files. */
@NullMarked
package jpkg.internal.walker.node.review;

import org.jspecify.annotations.NullMarked;
