/** Reads JSON that users wrote. */
@NullMarked
package jpkg.internal.json;

import org.jspecify.annotations.NullMarked;
