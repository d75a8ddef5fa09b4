package jpkg.internal.config.node;

import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Options;
import jpkg.internal.model.node.Project;
import jpkg.internal.model.node.StartCommand;
import jpkg.internal.model.node.Step;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.vfs.SlashPaths;

/** The commands that a package offers, by the names that users type. */
final class DeclaredCommands {
  private DeclaredCommands() {}

  static boolean hasBins(Project project) {
    return !binsOf(project).isEmpty();
  }

  /** Each script by the name of its command. The first has the app's. */
  static Map<String, String> ofScripts(Project project, BuildRequest request) {
    var named = new LinkedHashMap<String, String>();
    for (String script : new LinkedHashSet<>(request.list(Options.SCRIPT))) {
      String name =
          request.nameOr(project.name())
              + (named.isEmpty() ? "" : "-" + script.replaceAll("[^\\w.+-]", "-"));
      String other = named.put(name, script);
      if (other != null) {
        throw Failure.usage(
            "the scripts \""
                + other
                + "\" and \""
                + script
                + "\" would both be the command "
                + name,
            "Rename one of them.");
      }
    }
    return named;
  }

  /**
   * npm starts each command by a link, and those that share a script tell by its name which they
   * are.
   */
  static StartCommand startOf(String name, Map<String, Path> all, Project project) {
    Path script = Objects.requireNonNull(all.get(name));
    boolean isShared =
        Collections.frequency(all.values(), script) > 1 && name.matches("\\w[\\w.+-]*");
    Path link = isShared ? script.resolveSibling(name) : script;
    return StartCommand.of(
        Step.of(project.folder(), script, project.dialect().pkgRuntime() ? null : link));
  }

  /** As npm reads them: a string is named after the package, and a name loses its folders. */
  static Map<String, Path> binsOf(Project project) {
    var commands = new LinkedHashMap<String, Path>();
    PackageJson manifest = project.manifest();
    if (manifest != null) {
      String only = manifest.text("bin");
      (only != null ? Map.of(project.name(), only) : manifest.table("bin"))
          .forEach(
              (name, path) -> {
                if (!path.isBlank() && path.indexOf('\0') < 0) {
                  Path script = project.folder().resolve("./" + SlashPaths.ofWritten(path.strip()));
                  commands.put(name.substring(name.lastIndexOf('/') + 1), script.normalize());
                }
              });
    }
    return commands;
  }
}
