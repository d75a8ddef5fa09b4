package jpkg.internal.config.node;

import java.util.List;
import java.util.Map;
import jpkg.internal.config.node.start.StartFinder;
import jpkg.internal.config.node.start.StartSettings;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Options;
import jpkg.internal.model.Reporter;
import jpkg.internal.model.node.Project;
import jpkg.internal.model.node.StartCommand;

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
    String script = request.get(Options.SCRIPT);
    if (script != null && entryNamed) {
      throw Failure.usage(
          "--script can't go with a script as the input",
          "Give the project's folder as the input, or drop --script.");
    }
    StartCommand start = project.start();
    if (project.dialect().knowsServers()) {
      var finder = new StartFinder(project, reporter::report);
      start = script != null ? finder.ofScript(script) : finder.find(entryNamed);
    }
    return project.startedBy(
        StartSettings.complete(
            start,
            request.list(Options.RUNTIME_FLAGS),
            request.get(Options.ENV, Map.of()),
            reporter::report));
  }

  OpenProject with(Project changed) {
    return new OpenProject(changed, entryNamed, config, diagnostics);
  }

  @Override
  public void close() {
    config.hooks().close();
  }
}
