/** Locates the app, and reads pkg's configuration. */
@NullMarked
package jpkg.internal.config.node;

import org.jspecify.annotations.NullMarked;
