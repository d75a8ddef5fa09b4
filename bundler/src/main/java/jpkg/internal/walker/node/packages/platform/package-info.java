/** Gives each target its own platform's packages and addons, and no other's. */
@NullMarked
package jpkg.internal.walker.node.packages.platform;

import org.jspecify.annotations.NullMarked;
