/** Decides which files of a Node app ship, and records why. */
@NullMarked
package jpkg.internal.node.walk;

import org.jspecify.annotations.NullMarked;
