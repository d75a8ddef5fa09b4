package jpkg.internal.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.fetch.CacheEntry;
import jpkg.internal.fetch.CacheFolder;
import jpkg.internal.fetch.Digests;
import jpkg.internal.fetch.ErrorText;
import jpkg.internal.fetch.FetchListener;
import jpkg.internal.fetch.FetchSettings;
import jpkg.internal.fetch.NodeReleases;
import jpkg.internal.fetch.NodeRuntime;
import jpkg.internal.fetch.Platform;
import jpkg.internal.fetch.Runtimes;
import jpkg.internal.fetch.Target;
import jpkg.internal.format.ExecutableFormats;
import org.jspecify.annotations.Nullable;

/** Learns what a binary given with {@code --runtime} is, without running it. */
public final class SuppliedRuntimes {
  /** Every release holds the address of its own headers, for {@code process.release}. */
  private static final String HEADERS = "-headers.tar.gz";

  private static final int CHUNK = 1 << 20;
  private static final int OVERLAP = 64;

  private SuppliedRuntimes() {}

  /** Finds runtimes among these files first. */
  public static Runtimes including(
      List<Path> files, FetchSettings settings, FetchListener listener) {
    var supplied =
        files.stream()
            .flatMap(file -> identify(file, settings.cache(), listener).stream())
            .toList();
    return new Runtimes(settings, listener, supplied);
  }

  /** One runtime for each platform that the file serves. */
  private static List<NodeRuntime> identify(Path given, CacheFolder cache, FetchListener listener) {
    try {
      Path file = given.toRealPath();
      if (!Files.isRegularFile(file)) {
        throw refusal(given, "it is not a file");
      }
      List<Platform> platforms =
          ExecutableFormats.headerOf(file)
              .orElseThrow(() -> refusal(given, "it is not an ELF, PE or Mach-O program"))
              .platforms();
      if (platforms.isEmpty()) {
        throw refusal(given, "it is not for Linux, macOS or Windows on x64 or arm64");
      }
      String key =
          Digests.key(file + " " + Files.size(file) + " " + Files.getLastModifiedTime(file));
      Path facts =
          new CacheEntry(cache.runtimes().resolve("supplied").resolve(key), listener)
              .ensure(
                  (files, scratch) -> {
                    Files.writeString(files.resolve("version"), findVersion(file));
                    Files.writeString(files.resolve("crc32"), Digests.crc32(file));
                  });
      String version = Files.readString(facts.resolve("version"));
      String crc32 = Files.readString(facts.resolve("crc32"));
      NodeReleases.requireSupported(version);
      Path license = licenseBeside(file);
      return platforms.stream()
          .map(platform -> new Target(version, platform))
          .map(target -> new NodeRuntime(target, file, license, cache.workFolder(target, crc32)))
          .toList();
    } catch (IOException e) {
      throw refusal(given, ErrorText.describe(e));
    }
  }

  private static String findVersion(Path file) throws IOException {
    Pattern address = Pattern.compile("/node-v(\\d{1,4}\\.\\d{1,4}\\.\\d{1,4})" + HEADERS);
    byte[] buffer = new byte[OVERLAP + CHUNK];
    try (InputStream in = Files.newInputStream(file)) {
      for (int count; (count = in.readNBytes(buffer, OVERLAP, CHUNK)) > 0; ) {
        var text = new String(buffer, 0, OVERLAP + count, ISO_8859_1);
        if (text.contains(HEADERS)) {
          Matcher match = address.matcher(text);
          if (match.find()) {
            return match.group(1);
          }
        }
        System.arraycopy(buffer, count, buffer, 0, OVERLAP);
      }
    }
    throw refusal(
        file, "it holds no release of Node (a distribution's node often only loads libnode)");
  }

  /** Node's archives have it beside node.exe, and above bin/node. */
  private static @Nullable Path licenseBeside(Path binary) throws IOException {
    for (String name : List.of(NodeRuntime.LICENSE, "../" + NodeRuntime.LICENSE)) {
      Path file = binary.resolveSibling(name).normalize();
      if (Files.isRegularFile(file)
          && Files.readString(file, ISO_8859_1).startsWith("Node.js is licensed")) {
        return file;
      }
    }
    return null;
  }

  private static Failure refusal(Path file, String why) {
    return new Failure(
        DiagnosticId.BAD_RUNTIME,
        "can't use " + file + " as a runtime: " + why,
        "Give --runtime the node or node.exe of one of Node's own downloads.");
  }
}
