package jpkg.internal.fetch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import org.jspecify.annotations.Nullable;

/**
 * Fetches packages through the user's own npm, so that their registry and login apply. Nothing is
 * installed, and no script runs.
 */
public final class Npm {

  private static final String NAME = "(@\\w[\\w.-]*/[\\w.-]+|\\w[\\w.-]*)";
  private static final String VERSION = "\\d+\\.\\d+\\.\\d+([-+][\\w.+-]+)?";

  private final FetchSettings settings;
  private final FetchListener listener;

  public Npm(FetchSettings settings, FetchListener listener) {
    this.settings = settings;
    this.listener = listener;
  }

  /** Whether this names one release in a registry, and not a range, a tag, a path or a URL. */
  public static boolean isExactVersion(String version) {
    return version.matches(VERSION);
  }

  /**
   * Returns the folder in the cache that holds the package's files.
   *
   * @param integrity as lock files give it; without one, npm's check against the registry stands
   */
  public Path fetch(String name, String version, @Nullable String integrity) {
    String spec = spec(name, version);
    String entry = spec.replace('/', '+') + "-" + Digests.key(spec + " " + integrity);
    var cached = new CacheEntry(settings.cache().packages().resolve(entry), listener);
    if (settings.offline() && !cached.isWhole()) {
      throw new Failure(
          DiagnosticId.OFFLINE,
          spec + " is not in the cache, and --offline forbids fetching it",
          "Build once without --offline.");
    }
    return cached.ensure(
        (files, scratch) -> {
          Path tarball = pack(name, version, scratch);
          if (integrity != null) {
            verify(tarball, spec, integrity);
          }
          Archives.unpack(tarball, files, member -> true);
        });
  }

  /** Puts the package's tarball in a folder that has none yet. */
  Path pack(String name, String version, Path folder) throws IOException {
    String spec = spec(name, version);
    String npm = Tool.find("npm", settings, "Install npm, which jpkg needs to fetch " + spec + ".");
    // On Windows npm is a batch file, whose arguments a shell reads. Variables stay text.
    Map<String, String> environment = new HashMap<>(settings.environment());
    environment.put("npm_config_pack_destination", folder.toString());
    List<String> command =
        List.of(
            npm,
            "pack",
            spec,
            "--ignore-scripts",
            "--no-dry-run", // An npm script that started jpkg hands its own flags down.
            "--no-json",
            "--force", // The project's devEngines may demand another package manager.
            "--no-update-notifier",
            "--no-color",
            "--loglevel=error");
    Path log = folder.resolve("npm.log");
    String what = "Fetching " + spec + " with npm";
    listener.started(what);
    try {
      if (Tool.run(command, settings.project(), environment, log)) {
        try (Stream<Path> files = Files.list(folder)) {
          for (Path file : files.toList()) {
            if (file.toString().endsWith(".tgz")) {
              return file;
            }
          }
        }
      }
      throw failure(spec, Tool.lines(log));
    } finally {
      listener.finished(what);
    }
  }

  private static String spec(String name, String version) {
    if (!name.matches(NAME) || !isExactVersion(version)) {
      throw new Failure(
          DiagnosticId.BAD_PACKAGE,
          name + "@" + version + " is not an exact version of a package in a registry",
          "Install it in the project.");
    }
    return name + "@" + version;
  }

  private static Failure failure(String spec, List<String> log) {
    String said =
        log.stream()
            .map(line -> line.replaceFirst("^npm (error|ERR!)", "").strip())
            .filter(line -> !line.isEmpty() && !line.startsWith("A complete log"))
            .limit(3)
            .collect(Collectors.joining("; "));
    if (said.contains("code E404") || said.contains("code ETARGET")) {
      return new Failure(
          DiagnosticId.PACKAGE_NOT_FOUND,
          "the npm registry has no " + spec,
          "Check npm's registry and login.");
    }
    return new Failure(
        said.contains("code EINTEGRITY") ? DiagnosticId.CHECKSUM_MISMATCH : DiagnosticId.NPM_FAILED,
        "npm could not fetch " + spec + ": " + said,
        "Check the network, and npm's registry and login: npm pack " + spec + " must work.");
  }

  /** Of the digests that are given, the strongest kind decides. */
  private static void verify(Path tarball, String spec, String integrity) throws IOException {
    for (String algorithm : List.of("SHA-512", "SHA-384", "SHA-256", "SHA-1")) {
      String prefix = algorithm.replace("-", "").toLowerCase(Locale.ROOT) + "-";
      if (integrity.contains(prefix)) {
        String actual = prefix + Base64.getEncoder().encodeToString(Digests.of(tarball, algorithm));
        if (List.of(integrity.split("\\s+", -1)).contains(actual)) {
          return;
        }
        throw ErrorText.checksum(
            spec, integrity, actual, "Check the lock file and the registry: they disagree.");
      }
    }
    throw new Failure(
        DiagnosticId.BAD_PACKAGE,
        "the lock file's integrity for " + spec + " is of no known kind: " + integrity,
        "Have the package manager write the lock file again.");
  }
}
