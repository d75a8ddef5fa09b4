/** Which of the user's own files ship: ignore files, build output, secrets and configuration. */
@NullMarked
package jpkg.internal.walker.node.own;

import org.jspecify.annotations.NullMarked;
