/**
 * Which of the user's own files ship: by listings, the configuration, and the rules for what git
 * ignores.
 */
@NullMarked
package jpkg.internal.walker.node.own;

import org.jspecify.annotations.NullMarked;
