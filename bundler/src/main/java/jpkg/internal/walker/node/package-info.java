/** Decides which files of a Node app ship, and records why. */
@NullMarked
package jpkg.internal.walker.node;

import org.jspecify.annotations.NullMarked;
