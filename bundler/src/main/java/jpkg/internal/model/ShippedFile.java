package jpkg.internal.model;

import jpkg.internal.vfs.Content;
import org.jspecify.annotations.Nullable;

/**
 * One path that ships. Folders that hold something are implied.
 *
 * @param component the {@link Component#root} of the package that it belongs to, if any
 */
public record ShippedFile(String path, Body body, Reason reason, @Nullable String component) {
  /** What stands at the path. */
  public sealed interface Body {}

  /** A regular file. */
  public record Data(Content content, boolean executable) implements Body {}

  /** A symbolic link, with a relative target in forward slashes. */
  public record Link(String target) implements Body {}

  /** A folder with nothing in it. */
  public record EmptyFolder() implements Body {}
}
