/** The stage that reads what the user wrote, so that usage errors come before any work. */
@NullMarked
package jpkg.internal.config;

import org.jspecify.annotations.NullMarked;
