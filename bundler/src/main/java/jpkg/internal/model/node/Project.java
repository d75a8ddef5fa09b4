package jpkg.internal.model.node;

import java.nio.file.Path;
import java.util.Map;
import jpkg.internal.model.Dialect;
import jpkg.internal.resolve.PackageJson;
import org.jspecify.annotations.Nullable;

/**
 * The app that an input stands for.
 *
 * @param folder the real folder of its package.json or, with none, of its entry
 * @param start only the declared entry until {@code preBuild} has run and the scripts are read
 * @param name what its executables are called by default
 * @param host the real folder of the app in whose node_modules it is installed, if it is
 * @param standsAlone whether the {@code dependencies} and {@code files} of its package.json don't
 *     count
 * @param commands each command's script, if the executable is to hold several
 */
public record Project(
    Path folder,
    StartCommand start,
    @Nullable PackageJson manifest,
    Dialect dialect,
    String name,
    Configuration config,
    @Nullable Path host,
    boolean standsAlone,
    Map<String, Path> commands) {
  public Path entry() {
    return start.entry();
  }

  /** The package whose name a command's home has. With none, its own files stay read-only. */
  public @Nullable String homePackage() {
    if (manifest == null || start.server() != null || dialect.pkgRuntime()) {
      return null;
    }
    String named = manifest.name();
    return named == null || named.isBlank() ? null : named;
  }

  public Project startedBy(StartCommand command) {
    return new Project(
        folder, command, manifest, dialect, name, config, host, standsAlone, commands);
  }

  /** The project as one of its other commands. */
  public Project asCommand(String command, Path script) {
    return new Project(
        folder,
        StartCommand.of(script),
        manifest,
        dialect,
        command,
        config,
        host,
        standsAlone,
        commands);
  }

  public Project withCommands(Map<String, Path> all) {
    return new Project(folder, start, manifest, dialect, name, config, host, standsAlone, all);
  }
}
