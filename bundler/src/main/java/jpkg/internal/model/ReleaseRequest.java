package jpkg.internal.model;

import java.nio.file.Path;
import java.util.Set;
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
