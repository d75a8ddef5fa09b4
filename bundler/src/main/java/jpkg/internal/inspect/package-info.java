/** What a finished executable can tell of itself, for any target and on any host. */
@NullMarked
package jpkg.internal.inspect;

import org.jspecify.annotations.NullMarked;
