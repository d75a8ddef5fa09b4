package jpkg.internal.model;

import jpkg.internal.fetch.Platform;

/**
 * What one executable is built for.
 *
 * @param name the exact runtime and platform, such as {@code node24.18.1-linux-x64}
 * @param runtimeToken the runtime in output names, such as {@code node24}
 */
public record BuildTarget(String name, String runtimeToken, Platform platform) {}
