/** Locates the app, and reads pkg's configuration. */
@NullMarked
package jpkg.internal.node.config;

import org.jspecify.annotations.NullMarked;
