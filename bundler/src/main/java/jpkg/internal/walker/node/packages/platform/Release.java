package jpkg.internal.walker.node.packages.platform;

import org.jspecify.annotations.Nullable;

/**
 * One version of a package in a registry.
 *
 * @param restriction absent when only the package itself can tell
 */
record Release(
    String name,
    String version,
    @Nullable String integrity,
    @Nullable PlatformRestriction restriction) {}
