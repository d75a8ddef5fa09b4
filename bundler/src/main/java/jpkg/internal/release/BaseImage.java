package jpkg.internal.release;

import static jpkg.internal.model.Options.TAR;

import com.google.cloud.tools.jib.api.Containerizer;
import com.google.cloud.tools.jib.api.ImageReference;
import com.google.cloud.tools.jib.api.InvalidImageReferenceException;
import com.google.cloud.tools.jib.api.Jib;
import com.google.cloud.tools.jib.api.JibContainerBuilder;
import com.google.cloud.tools.jib.api.RegistryImage;
import com.google.cloud.tools.jib.api.TarImage;
import com.google.cloud.tools.jib.api.buildplan.ImageFormat;
import com.google.cloud.tools.jib.frontend.CredentialRetrieverFactory;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Fetching;
import jpkg.internal.model.Options;

/** Has Jib fetch what {@code --base-image} names, from a registry or from a tar. */
final class BaseImage {
  private final String reference;
  private final BuildRequest request;

  BaseImage(String reference, BuildRequest request) {
    this.reference = reference;
    this.request = request;
  }

  /** The image for a CPU, if there is one. Its files are put in {@code scratch}. */
  Optional<OciLayout> fetch(String architecture, Path scratch) {
    try {
      Path folder = Files.createTempDirectory(scratch, "base");
      Path tar = reference.startsWith(TAR) ? localTar() : null;
      if (tar == null || !OciLayout.isOnlyLayoutOf(tar)) {
        JibContainerBuilder source = tar == null ? Jib.from(remote()) : Jib.from(TarImage.at(tar));
        tar = folder.resolve("layout.tar");
        source
            .setPlatforms(
                Set.of(
                    new com.google.cloud.tools.jib.api.buildplan.Platform(architecture, "linux")))
            .setFormat(ImageFormat.OCI)
            .containerize(destination(tar, folder));
      }
      return OciLayout.read(tar, architecture, folder);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UncheckedIOException(new InterruptedIOException());
    } catch (Exception e) {
      Throwable cause = e instanceof ExecutionException && e.getCause() != null ? e.getCause() : e;
      // Jib doesn't export the classes of these two failures.
      if (cause.getClass().getSimpleName().matches("PlatformNotFound.*|UnlistedPlatform.*")) {
        return Optional.empty();
      }
      throw unusable(Texts.oneLine(Objects.toString(cause.getMessage(), cause.toString())));
    }
  }

  Failure unusable(String why) {
    return new Failure(
        Finding.error(
                DiagnosticId.BAD_BASE_IMAGE,
                "the base image can't be used: " + why,
                "Name a Linux image in a registry that you can reach, or tar://FILE as `docker save`"
                    + " writes it.")
            .at(reference));
  }

  private Path localTar() throws IOException {
    Path tar = Path.of(reference.substring(TAR.length()));
    if (!Files.isRegularFile(tar)) {
      throw new IOException("there is no such file");
    }
    return tar;
  }

  private RegistryImage remote() throws InvalidImageReferenceException {
    var image = ImageReference.parse(reference);
    var logins = CredentialRetrieverFactory.forImage(image, event -> {}, request.environment());
    String named = request.environment().getOrDefault("DOCKER_CONFIG", "");
    return RegistryImage.named(image)
        .addCredentialRetriever(
            named.isEmpty()
                ? logins.dockerConfig()
                : logins.dockerConfig(request.folder().resolve(named).resolve("config.json")));
  }

  private Containerizer destination(Path tar, Path folder) throws InvalidImageReferenceException {
    // Jib files a tar's layers under the hashes that the tar claims, so those are not kept.
    Path cache =
        reference.startsWith(TAR)
            ? folder.resolve("cache")
            : Fetching.settings(request).cache().runtimes().resolve("base-images");
    return Containerizer.to(TarImage.at(tar).named("base"))
        .setBaseImageLayersCache(cache)
        .setApplicationLayersCache(folder.resolve("cache"))
        .setToolName("jpkg")
        .setOfflineMode(request.isOn(Options.OFFLINE))
        // As for Docker, only a registry on this machine may do without TLS.
        .setAllowInsecureRegistries(reference.matches("(localhost|127\\.0\\.0\\.1)(:\\d+)?/.*"));
  }
}
