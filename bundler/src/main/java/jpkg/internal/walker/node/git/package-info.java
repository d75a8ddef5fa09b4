/** What is ignored, as git or the ignore files say. */
@NullMarked
package jpkg.internal.walker.node.git;

import org.jspecify.annotations.NullMarked;
