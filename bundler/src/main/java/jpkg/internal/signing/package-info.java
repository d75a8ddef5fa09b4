/** Signs finished executables with a publisher's key, and has Apple notarize them. */
@NullMarked
package jpkg.internal.signing;

import org.jspecify.annotations.NullMarked;
