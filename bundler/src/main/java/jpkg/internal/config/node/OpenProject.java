package jpkg.internal.config.node;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import jpkg.internal.config.node.start.StartFinder;
import jpkg.internal.config.node.start.StartSettings;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Options;
import jpkg.internal.model.Reporter;
import jpkg.internal.model.node.Project;
import jpkg.internal.model.node.Server;
import jpkg.internal.model.node.StartCommand;
import org.jspecify.annotations.Nullable;

/**
 * A project, with the configuration whose hooks may still run. Close it after the last one.
 *
 * @param entryNamed whether the input was a script
 */
public record OpenProject(
    Project project, boolean entryNamed, PkgConfig config, List<Finding> diagnostics)
    implements AutoCloseable {
  /**
   * The project with its whole start command. That depends on what has been built, so ask after
   * {@code preBuild}.
   *
   * @throws Failure if its scripts start nothing that could be packaged
   */
  public Project started(BuildRequest request, Reporter reporter) {
    List<String> scripts = request.list(Options.SCRIPT).stream().distinct().toList();
    var commands = new LinkedHashMap<String, StartCommand>();
    if (scripts.isEmpty()) {
      commands.putAll(project.commands());
      String first = commands.keySet().stream().findFirst().orElse(project.name());
      commands.put(
          first, project.dialect().knowsServers() ? find(request, reporter) : project.start());
    } else if (entryNamed || !request.get(Options.SERVER, true)) {
      throw entryNamed
          ? Failure.usage(
              "--script can't go with a script as the input",
              "Give the project's folder as the input, or drop --script.")
          : Failure.usage(
              "--script makes a server, and --no-server forbids one", "Drop one of them.");
    } else {
      var finder = new StartFinder(project, scripts, reporter::report);
      DeclaredCommands.ofScripts(project, request)
          .forEach((name, script) -> commands.put(name, finder.ofScript(script)));
    }
    Server shared = serverOf(commands.values());
    commands.replaceAll(
        (name, command) ->
            StartSettings.complete(command.servedAs(shared), request, reporter::report));
    return project.withCommands(commands);
  }

  private StartCommand find(BuildRequest request, Reporter reporter) {
    if (!request.get(Options.SERVER, !DeclaredCommands.hasBins(project))) {
      return project.start();
    }
    var finder = new StartFinder(project, List.of(), reporter::report);
    if (!request.isOn(Options.SERVER)) {
      return finder.find(entryNamed);
    }
    return request.has(Options.BIN) ? finder.ofEntry() : finder.ofServer(entryNamed);
  }

  /** All commands have one home. A framework's server knows most about it. */
  private static @Nullable Server serverOf(Collection<StartCommand> commands) {
    return commands.stream()
        .map(StartCommand::server)
        .filter(Objects::nonNull)
        .min(Comparator.comparing(server -> server.framework() == null))
        .orElse(null);
  }

  OpenProject with(Project changed) {
    return new OpenProject(changed, entryNamed, config, diagnostics);
  }

  @Override
  public void close() {
    config.hooks().close();
  }
}
