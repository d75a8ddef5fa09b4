package jpkg.internal.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;

/** Temurin from Adoptium's API, or a mirror of it, checked against the SHA-256 that it lists. */
final class Adoptium {
  private static final String API = "https://api.adoptium.net";
  private static final String MIRROR = "JPKG_JDK_MIRROR";

  private record Download(URI url, String sha256) {}

  private final FetchSettings settings;
  private final FetchListener listener;
  private final Downloader downloader;

  Adoptium(FetchSettings settings, FetchListener listener) {
    this.settings = settings;
    this.listener = listener;
    this.downloader = new Downloader(settings, listener);
  }

  /** A JDK, as its archive holds it. */
  Jdk jdk(String version, Platform platform) throws IOException {
    Path files =
        entry("jdk", version, platform)
            .ensure(
                (into, scratch) -> {
                  Archives.unpack(
                      download("jdk", version, platform, scratch), into, member -> true);
                  requireJdk(into, version, platform);
                });
    return requireJdk(files, version, platform);
  }

  /** Enough of a JDK for another platform's jlink to make an image of it. */
  Jdk modules(String version, Platform platform) throws IOException {
    if (Jdk.feature(version) < Jdk.FIRST_WITHOUT_JMODS) {
      return jdk(version, platform);
    }
    Path files =
        entry("jmods", version, platform)
            .ensure(
                (into, scratch) -> {
                  Path archive = download("jmods", version, platform, scratch);
                  Archives.unpack(archive, into.resolve("jmods"), name -> name.endsWith(".jmod"));
                  if (new Jdk(version, platform, into).jmods().isEmpty()) {
                    throw wrongArchive(version, platform);
                  }
                });
    return new Jdk(version, platform, files);
  }

  private static Jdk requireJdk(Path folder, String version, Platform platform) throws IOException {
    return Jdk.at(folder)
        .filter(jdk -> jdk.platform().equals(platform) && jdk.defect().isEmpty())
        .filter(jdk -> numbers(jdk.version()).equals(numbers(version)))
        .orElseThrow(() -> wrongArchive(version, platform));
  }

  private CacheEntry entry(String kind, String version, Platform platform) {
    String name = "temurin-" + kind + "-" + version + "-" + platform;
    return new CacheEntry(settings.cache().runtimes().resolve(name), listener);
  }

  private Path download(String kind, String version, Platform platform, Path scratch)
      throws IOException {
    try {
      Download found = lookUp(query(kind, version, platform), scratch.resolve("jdk-releases.json"));
      String suffix = platform.os() == Platform.Os.WINDOWS ? ".zip" : ".tar.gz";
      Path archive = scratch.resolve(kind + "-" + version + "-" + platform + suffix);
      downloader.download(found.url(), archive, found.sha256());
      return archive;
    } catch (Failure e) {
      String cause =
          "there is no JDK "
              + version
              + " for "
              + platform
              + " here, and jpkg got none: "
              + e.getMessage();
      String ways = platform.isHost() ? "JAVA_HOME or --runtime" : "--runtime, or drop the target";
      throw new Failure(
          e.error().id(), cause, e.error().fix() + " Or name a JDK with " + ways + ".");
    }
  }

  private URI query(String kind, String version, Platform platform) {
    String os =
        switch (platform.os()) {
          case LINUX -> "linux";
          case ALPINE -> "alpine-linux";
          case MACOS -> "mac";
          case WINDOWS -> "windows";
        };
    List<Integer> numbers = numbers(version);
    String line = numbers.get(0) + "." + numbers.get(1) + ".";
    String range = "[" + line + numbers.get(2) + "," + line + (numbers.get(2) + 1) + ")";
    String site = Objects.requireNonNullElse(settings.variable(MIRROR), API).strip();
    return Addresses.parseUrl(site.replaceFirst("/*$", "/"), MIRROR)
        .resolve(
            "v3/assets/version/"
                + URLEncoder.encode(range, UTF_8)
                + ("?os=" + os)
                + ("&architecture=" + (platform.arch() == Platform.Arch.X64 ? "x64" : "aarch64"))
                + ("&image_type=" + kind)
                + "&project=jdk&jvm_impl=hotspot&heap_size=normal&release_type=ga"
                + "&sort_order=DESC&page_size=1");
  }

  /** Feature, interim and update: {@code 25} is 25.0.0, and a fourth number marks a respin. */
  private static List<Integer> numbers(String version) {
    return Arrays.stream((version + ".0.0").split("\\.")).limit(3).map(Integer::valueOf).toList();
  }

  private Download lookUp(URI query, Path answer) throws IOException {
    downloader.download(query, answer);
    try {
      JsonElement releases = JsonParser.parseString(new String(Files.readAllBytes(answer), UTF_8));
      JsonElement file = member(first(member(first(releases), "binaries")), "package");
      URI link = query.resolve(member(file, "link").getAsString());
      return new Download(
          Addresses.parseUrl(link.toString(), "The link to a JDK"),
          member(file, "checksum").getAsString());
    } catch (JsonParseException
        | IllegalStateException
        | IllegalArgumentException
        | UnsupportedOperationException e) {
      throw new Failure(
          DiagnosticId.RUNTIME_NOT_FOUND,
          Addresses.withoutLogin(query) + " lists no archive with a checksum",
          "Check " + MIRROR + ".");
    }
  }

  private static JsonElement first(JsonElement list) {
    return list.getAsJsonArray().isEmpty() ? new JsonObject() : list.getAsJsonArray().get(0);
  }

  private static JsonElement member(JsonElement object, String key) {
    return Objects.requireNonNullElseGet(object.getAsJsonObject().get(key), JsonObject::new);
  }

  private static Failure wrongArchive(String version, Platform platform) {
    return new Failure(
        DiagnosticId.WRONG_RUNTIME,
        "what was downloaded is not a JDK " + version + " for " + platform,
        "Check " + MIRROR + ", or name a JDK with --runtime.");
  }
}
