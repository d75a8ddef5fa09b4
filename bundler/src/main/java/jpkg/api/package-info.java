/** jpkg's public API. Everything under {@code jpkg.internal} may change in any release. */
@NullMarked
package jpkg.api;

import org.jspecify.annotations.NullMarked;
