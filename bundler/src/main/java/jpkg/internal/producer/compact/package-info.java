/** Makes the self-unpacking form of a finished executable. */
@NullMarked
package jpkg.internal.producer.compact;

import org.jspecify.annotations.NullMarked;
