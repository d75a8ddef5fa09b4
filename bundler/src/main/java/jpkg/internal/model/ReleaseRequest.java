package jpkg.internal.model;

import java.io.File;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import jpkg.internal.diagnostics.Failure;
import org.jspecify.annotations.Nullable;

/**
 * The options of a release, gathered.
 *
 * @param formats those that were named; each target's usual archive comes unasked
 * @param stated what flags say of the app, which beats what the app says of itself
 */
public record ReleaseRequest(
    Set<ReleaseFormat> formats,
    @Nullable String downloadUrl,
    @Nullable String baseImage,
    PackageMetadata stated,
    @Nullable Signing signing) {

  public static ReleaseRequest of(BuildRequest request) {
    var formats = new HashSet<>(request.list(Options.FORMATS));
    if (request.get(Options.ARCHIVE) == Archiving.XZ) {
      formats.add(ReleaseFormat.TAR_XZ);
    }
    var stated =
        new PackageMetadata(
            request.get(Options.DESCRIPTION),
            request.get(Options.LICENSE),
            request.get(Options.HOMEPAGE),
            request.get(Options.MAINTAINER),
            null);
    return new ReleaseRequest(
        formats,
        request.get(Options.DOWNLOAD_URL),
        request.get(Options.BASE_IMAGE),
        stated,
        signingOf(request));
  }

  private static @Nullable Signing signingOf(BuildRequest request) {
    if (request.has(Options.KEY_STORE) || request.has(Options.STORE_TYPE)) {
      return new Signing(
          request.get(Options.KEY_STORE),
          request.get(Options.STORE_TYPE),
          request.get(Options.KEY_ALIAS),
          request.get(Options.CERTIFICATE),
          request.get(Options.TIMESTAMP_URL));
    }
    for (Option<?> option :
        List.of(Options.KEY_ALIAS, Options.CERTIFICATE, Options.TIMESTAMP_URL)) {
      if (request.has(option)) {
        throw Failure.usage(option + " needs a key to sign with", "Add " + Options.KEY_STORE + ".");
      }
    }
    return null;
  }

  /** The key store and the base image, where they are files. No build ships them. */
  public static List<Path> privateFiles(BuildRequest request) {
    String image = request.get(Options.BASE_IMAGE, "");
    String tar = image.startsWith(Options.TAR) ? image.substring(Options.TAR.length()) : "";
    return Stream.of(request.get(Options.KEY_STORE, ""), tar)
        .map(name -> new File(name).getAbsoluteFile())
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
