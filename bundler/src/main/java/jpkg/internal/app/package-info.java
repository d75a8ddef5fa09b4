/** What a walker hands on, whatever the kind of app. */
@NullMarked
package jpkg.internal.app;

import org.jspecify.annotations.NullMarked;
