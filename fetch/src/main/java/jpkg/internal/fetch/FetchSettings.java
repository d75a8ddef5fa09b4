package jpkg.internal.fetch;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that the user has said about fetching.
 *
 * @param environment names the cache, mirrors and proxies, and is handed to npm and to compilers
 * @param source absent when none is forced
 * @param project where npm runs, so that the project's {@code .npmrc} applies
 * @param sourceBuild present when runtimes are to be compiled, and not downloaded
 */
public record FetchSettings(
    Map<String, String> environment,
    @Nullable RuntimeSource source,
    boolean offline,
    Path project,
    @Nullable SourceRecipe sourceBuild) {

  public static FetchSettings from(Map<String, String> environment) {
    String source = environment.getOrDefault("JPKG_RUNTIME_SOURCE", "");
    return new FetchSettings(
        environment,
        source.isBlank() ? null : RuntimeSource.parse(source),
        false,
        Path.of("").toAbsolutePath(),
        null);
  }

  public FetchSettings withSource(RuntimeSource source) {
    return new FetchSettings(environment, source, offline, project, sourceBuild);
  }

  public FetchSettings withOffline(boolean offline) {
    return new FetchSettings(environment, source, offline, project, sourceBuild);
  }

  public FetchSettings withProject(Path project) {
    return new FetchSettings(environment, source, offline, project, sourceBuild);
  }

  public FetchSettings withSourceBuild(SourceRecipe sourceBuild) {
    return new FetchSettings(environment, source, offline, project, sourceBuild);
  }

  public CacheFolder cache() {
    String named = variable("JPKG_CACHE");
    Path root = named != null ? Path.of(named) : userCache().resolve("jpkg");
    return new CacheFolder(root.toAbsolutePath());
  }

  /** The first of these variables that is set and not blank. */
  public @Nullable String variable(String... names) {
    for (String name : names) {
      String value = environment.get(name);
      if (value != null && !value.isBlank()) {
        return value;
      }
    }
    return null;
  }

  /** The program that a shell would start. On Windows it must have one of the suffixes. */
  public Optional<Path> findProgram(String name, String... suffixes) {
    for (String folder :
        Objects.toString(variable("PATH", "Path"), "").split(File.pathSeparator, -1)) {
      for (String suffix : Host.isWindows() ? List.of(suffixes) : List.of("")) {
        var file = new File(folder, name + suffix);
        if (!folder.isEmpty() && file.isFile() && file.canExecute()) {
          return Optional.of(file.toPath().toAbsolutePath());
        }
      }
    }
    return Optional.empty();
  }

  Path home() {
    String home = variable(Host.isWindows() ? "USERPROFILE" : "HOME");
    return Path.of(home != null ? home : System.getProperty("user.home"));
  }

  private Path userCache() {
    String named = variable(Host.isWindows() ? "LOCALAPPDATA" : "XDG_CACHE_HOME");
    if (named != null && Path.of(named).isAbsolute()) {
      return Path.of(named);
    }
    return home()
        .resolve(Host.isWindows() ? "AppData/Local" : Host.isMac() ? "Library/Caches" : ".cache");
  }
}
