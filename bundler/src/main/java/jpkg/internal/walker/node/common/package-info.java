/** The records that the four parts of the walker hand on, and what all of them know of files. */
@NullMarked
package jpkg.internal.walker.node.common;

import org.jspecify.annotations.NullMarked;
