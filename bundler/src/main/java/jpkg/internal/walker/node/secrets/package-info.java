/** Recognises the files that hold credentials, by their names and by their contents. */
@NullMarked
package jpkg.internal.walker.node.secrets;

import org.jspecify.annotations.NullMarked;
