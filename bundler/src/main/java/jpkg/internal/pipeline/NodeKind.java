package jpkg.internal.pipeline;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jpkg.internal.config.node.HookContext;
import jpkg.internal.config.node.Locator;
import jpkg.internal.config.node.OpenProject;
import jpkg.internal.config.node.PkgSettings;
import jpkg.internal.config.node.ProjectOptions;
import jpkg.internal.fetch.Platform;
import jpkg.internal.fetch.Runtimes;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Fetching;
import jpkg.internal.model.Reporter;

/** Node apps. Any input may be one, since a script can have any name. */
public final class NodeKind implements AppKind {
  @Override
  public String title() {
    return "Node";
  }

  @Override
  public List<String> foreignFlags(BuildRequest request) {
    return request.jvm().flags();
  }

  @Override
  public boolean accepts(Path input) {
    return true;
  }

  @Override
  public App<?, ?> open(BuildRequest given, Reporter reporter) throws IOException {
    BuildRequest request = PkgSettings.withEnvironment(given, reporter);
    String hooksModule = request.environment().getOrDefault("JPKG_HOOKS_MODULE", "");
    var options =
        new ProjectOptions(
            request.node().config(),
            hooksModule.isEmpty() ? null : Path.of(hooksModule),
            request.dialect(),
            new HookContext(
                request.folder(),
                request.environment(),
                () -> nodeForConfig(request, reporter),
                reporter.hookOutput()));
    OpenProject project = Locator.open(request.input(), options);
    try {
      reporter.report(project.diagnostics());
      return new NodeBuild(
          project, PkgSettings.withConfig(request, project.config(), reporter), reporter);
    } catch (IOException | RuntimeException e) {
      project.close();
      throw e;
    }
  }

  /** A JavaScript config was written for the user's own Node, so that one comes first. */
  private static Path nodeForConfig(BuildRequest request, Reporter reporter) {
    String name = "node" + Platform.host().executableSuffix();
    String path =
        request.environment().getOrDefault("PATH", request.environment().getOrDefault("Path", ""));
    for (String folder : path.split(File.pathSeparator, -1)) {
      Path node = new File(folder, name).toPath();
      if (!folder.isEmpty() && Files.isRegularFile(node) && Files.isExecutable(node)) {
        return node.toAbsolutePath();
      }
    }
    return new Runtimes(Fetching.settings(request), Fetching.listener(reporter))
        .resolveForHost()
        .binary();
  }
}
