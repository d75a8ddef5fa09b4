package jpkg.internal.pipeline;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import jpkg.internal.config.node.NodeConfig;
import jpkg.internal.config.node.OpenProject;
import jpkg.internal.config.node.PkgSettings;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Option;
import jpkg.internal.model.Options;
import jpkg.internal.model.Reporter;
import jpkg.internal.packer.node.Boot;

/** Node apps. Any input may be one, since a script can have any name. */
public final class NodeKind implements AppKind {
  @Override
  public String title() {
    return "Node";
  }

  @Override
  public List<Option<?>> foreignOptions() {
    return Options.with(Option.Trait.JVM_ONLY);
  }

  @Override
  public boolean accepts(Path input) {
    return true;
  }

  @Override
  public App<?, ?> open(BuildRequest given, Reporter reporter) throws IOException {
    Boot.linkAhead();
    BuildRequest request = PkgSettings.withEnvironment(given, reporter);
    OpenProject project = NodeConfig.open(request.input(), request, reporter);
    try {
      reporter.report(project.diagnostics());
      return new NodeBuild(project, PkgSettings.withConfig(request, project, reporter), reporter);
    } catch (IOException | RuntimeException e) {
      project.close();
      throw e;
    }
  }
}
