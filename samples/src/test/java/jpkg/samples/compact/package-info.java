/** The self-unpacking form. */
@NullMarked
package jpkg.samples.compact;

import org.jspecify.annotations.NullMarked;
