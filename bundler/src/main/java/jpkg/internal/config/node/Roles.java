package jpkg.internal.config.node;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jpkg.internal.config.node.start.StartFinder;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Options;
import jpkg.internal.model.Role;
import jpkg.internal.model.node.Project;
import jpkg.internal.model.node.Server;
import jpkg.internal.model.node.StartCommand;
import jpkg.internal.model.node.Step;
import jpkg.internal.vfs.SlashPaths;
import org.jspecify.annotations.Nullable;

/** Says why a project became a server or a command. */
public final class Roles {
  private Roles() {}

  /** Absent under pkg's command line, which makes only commands. */
  public static @Nullable Role of(Project project, BuildRequest request) {
    if (!project.dialect().knowsServers()) {
      return null;
    }
    StartCommand start = project.start();
    if (start.server() == null) {
      boolean hasStart =
          project.manifest() != null && StartFinder.hasStartScript(project.manifest());
      String reason =
          request.has(Options.SERVER)
              ? "--no-server says so"
              : DeclaredCommands.hasBins(project)
                  ? "package.json has a \"bin\""
                  : "no start script runs its entry";
      return new Role(false, reason, hasStart && !request.has(Options.SERVER), Map.of());
    }
    var scripts = new LinkedHashMap<String, List<String>>();
    for (StartCommand command :
        project.commands().isEmpty() ? List.of(start) : project.commands().values()) {
      if (scripts.isEmpty() || command.script() != null) {
        scripts.put(
            Objects.requireNonNullElse(command.script(), "start"),
            command.steps().stream().map(step -> lineOf(step, project)).toList());
      }
    }
    return new Role(true, whyServer(start, request), false, scripts);
  }

  private static String lineOf(Step step, Project project) {
    String line =
        step.line().isEmpty()
            ? "node " + SlashPaths.relative(step.folder(), step.entry())
            : step.line();
    String folder = SlashPaths.relative(project.folder(), step.folder());
    return folder.isEmpty() ? line : "(cd " + folder + " && " + line + ")";
  }

  private static String whyServer(StartCommand start, BuildRequest request) {
    if (request.has(Options.SCRIPT) || request.has(Options.SERVER)) {
      return (request.has(Options.SCRIPT) ? Options.SCRIPT : Options.SERVER) + " says so";
    } else if (start.script() != null) {
      return "package.json has a \"" + start.script() + "\" script and no \"bin\"";
    }
    Server server = start.server();
    return server != null && server.framework() != null
        ? "its framework has built one"
        : "npm start runs its entry";
  }
}
