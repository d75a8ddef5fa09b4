package jpkg.internal.model;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a release is told beyond its {@link BuildRequest}.
 *
 * @param formats those that were named; each target's usual archive comes unasked
 * @param stated what flags say of the app, which beats what the app says of itself
 */
public record ReleaseRequest(
    Set<ReleaseFormat> formats,
    @Nullable String downloadUrl,
    @Nullable String baseImage,
    Credits stated,
    @Nullable Signing signing) {

  /** How {@code baseImage} names a file. */
  public static final String TAR = "tar://";

  /** The key store and the base image, where they are files. */
  public List<Path> files(Path folder) {
    return Stream.of(
            signing == null ? null : signing.keyStore(),
            baseImage != null && baseImage.startsWith(TAR)
                ? baseImage.substring(TAR.length())
                : null)
        .filter(Objects::nonNull)
        .map(name -> new File(name).isAbsolute() ? new File(name) : new File(folder.toFile(), name))
        .filter(File::isFile)
        .map(File::toPath)
        .toList();
  }

  /**
   * Where the key for Windows executables is. Passwords come from the environment.
   *
   * @param keyStore a file, or what a signing service calls its store
   * @param storeType one of jsign's; a file needs none
   * @param certificate the chain, for a store that holds only the key
   */
  public record Signing(
      @Nullable String keyStore,
      @Nullable String storeType,
      @Nullable String alias,
      @Nullable Path certificate,
      @Nullable String timestampUrl) {}
}
