package jpkg.internal.config.node;

import java.nio.file.Path;
import jpkg.internal.fetch.FetchSettings;
import jpkg.internal.fetch.Runtimes;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Fetching;
import jpkg.internal.model.Options;
import jpkg.internal.model.Reporter;

/** The way into this stage for a Node app. */
public final class NodeConfig {
  private NodeConfig() {}

  /**
   * Reads the project at a folder, a package.json or a script, as the request says to. The reporter
   * learns which warnings it accepts.
   */
  public static OpenProject open(Path input, BuildRequest request, Reporter reporter) {
    String hooksModule = request.environment().getOrDefault("JPKG_HOOKS_MODULE", "");
    var options =
        new ProjectOptions(
            request.get(Options.CONFIG),
            hooksModule.isEmpty() ? null : Path.of(hooksModule),
            request.dialect(),
            new HookContext(
                request.folder(),
                request.environment(),
                () -> nodeForConfig(request, reporter),
                reporter.hookOutput()));
    OpenProject opened = ProjectLocator.open(input, options);
    reporter.allow(opened.config().allowances(opened.project().folder()));
    return opened;
  }

  /** A JavaScript config was written for the user's own Node, so that one comes first. */
  private static Path nodeForConfig(BuildRequest request, Reporter reporter) {
    FetchSettings settings = Fetching.settings(request);
    return settings
        .findProgram("node", ".exe")
        .orElseGet(
            () -> new Runtimes(settings, Fetching.listener(reporter)).resolveForHost().binary());
  }
}
