/** The records of a Node app. */
@NullMarked
package jpkg.internal.model.node;

import org.jspecify.annotations.NullMarked;
