package jpkg.internal.model.node;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
 * @param commands by name, the default first, if the executable is to hold several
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
    Map<String, StartCommand> commands) {
  public Path entry() {
    return start.main().entry();
  }

  /** Those of all its commands. The first is the default command's main step. */
  public List<Step> steps() {
    var steps = new ArrayList<>(List.of(start.main()));
    steps.addAll(start.before());
    steps.addAll(start.after());
    commands.values().stream().skip(1).forEach(command -> steps.addAll(command.steps()));
    return steps;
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
        folder, command, manifest, dialect, name, config, host, standsAlone, Map.of());
  }

  /** The first of them is the default. */
  public Project withCommands(Map<String, StartCommand> all) {
    StartCommand first = all.values().iterator().next();
    return all.size() == 1
        ? startedBy(first)
        : new Project(folder, first, manifest, dialect, name, config, host, standsAlone, all);
  }

  public Project named(String other) {
    return new Project(
        folder, start, manifest, dialect, other, config, host, standsAlone, commands);
  }
}
