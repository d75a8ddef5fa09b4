package jpkg.internal.fetch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.fetch.Platform.Os;
import org.jspecify.annotations.Nullable;

/** Node's own downloads, or a mirror of them, checked against their {@code SHASUMS256.txt}. */
final class OfficialDownloads {
  private static final String RELEASES = "https://nodejs.org/dist";
  private static final String MUSL_RELEASES =
      "https://unofficial-builds.nodejs.org/download/release";

  private final FetchSettings settings;
  private final Downloader downloader;

  OfficialDownloads(FetchSettings settings, FetchListener listener) {
    this.settings = settings;
    this.downloader = new Downloader(settings, listener);
  }

  UnpackedNode unpackRuntime(Target target, Path scratch) throws IOException {
    Platform platform = target.platform();
    String arch = platform.arch().token();
    String suffix =
        switch (platform.os()) {
          case LINUX -> "-linux-" + arch + ".tar.gz";
          case ALPINE -> "-linux-" + arch + "-musl.tar.gz";
          case MACOS -> "-darwin-" + arch + ".tar.gz";
          case WINDOWS -> "-win-" + arch + ".zip";
        };
    String binary = platform.os() == Os.WINDOWS ? "node.exe" : "bin/node";
    Path archive = download(sites(platform), target.nodeVersion(), suffix, scratch);
    return UnpackedNode.from(archive, binary, scratch, false).requireWhole(target);
  }

  /** Returns the source tree. */
  Path unpackSource(String version, Path scratch) throws IOException {
    Path tree = scratch.resolve("node");
    Archives.unpack(download(List.of(site()), version, ".tar.gz", scratch), tree, member -> true);
    return tree;
  }

  URI site() {
    return site("JPKG_NODE_MIRROR", RELEASES);
  }

  /** Only recent releases have a musl build. A user who names a mirror is sent nowhere else. */
  private List<URI> sites(Platform platform) {
    boolean hasMuslSite =
        settings.variable("JPKG_NODE_MIRROR") == null
            || settings.variable("JPKG_NODE_MUSL_MIRROR") != null;
    return platform.os() == Os.ALPINE && hasMuslSite
        ? List.of(site(), site("JPKG_NODE_MUSL_MIRROR", MUSL_RELEASES))
        : List.of(site());
  }

  private URI site(String variable, String standard) {
    String mirror = settings.variable(variable);
    String address = mirror != null ? mirror.strip() : standard;
    return Addresses.parseUrl(address.replaceFirst("/*$", "/"), variable);
  }

  private Path download(List<URI> sites, String version, String suffix, Path scratch)
      throws IOException {
    String name = "node-v" + version + suffix;
    for (URI site : sites) {
      URI release = site.resolve("v" + version + "/");
      try {
        String sha256 = listedChecksum(release, name, scratch);
        if (sha256 != null) {
          downloader.download(release.resolve(name), scratch.resolve(name), sha256);
          return scratch.resolve(name);
        }
      } catch (Failure e) {
        if (e.error().id() != DiagnosticId.DOWNLOAD_NOT_FOUND) {
          throw e;
        }
      }
    }
    throw new Failure(
        DiagnosticId.RUNTIME_NOT_FOUND,
        "there is no %s with a checksum in SHASUMS256.txt at %s"
            .formatted(
                name,
                sites.stream()
                    .map(site -> Addresses.withoutLogin(site) + "v" + version + "/")
                    .collect(Collectors.joining(" or "))),
        "Check the version, JPKG_NODE_MIRROR, and any proxy on the way.");
  }

  private @Nullable String listedChecksum(URI release, String name, Path scratch)
      throws IOException {
    Path list = scratch.resolve("SHASUMS256.txt");
    downloader.download(release.resolve("SHASUMS256.txt"), list);
    Matcher line =
        Pattern.compile(
                "(\\p{XDigit}{64})\\h+\\*?" + Pattern.quote(name) + "\\h*$", Pattern.MULTILINE)
            .matcher(Files.readString(list, ISO_8859_1));
    return line.find() ? line.group(1) : null;
  }
}
