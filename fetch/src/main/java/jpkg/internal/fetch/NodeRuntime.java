package jpkg.internal.fetch;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A stock Node on this machine's disk.
 *
 * @param license Node's own LICENSE; absent when a user's binary has none beside it
 * @param workFolder where results that depend only on this binary may be cached
 */
public record NodeRuntime(Target target, Path binary, @Nullable Path license, Path workFolder) {
  public static final String LICENSE = "LICENSE";
}
