package jpkg.internal.model;

/**
 * What a flag would take off an executable.
 *
 * @param atMost whether {@code bytes} is an upper bound, and not an estimate
 */
public record Saving(String flag, long bytes, boolean atMost) {}
