package jpkg.internal.config.node;

import java.util.List;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.node.Project;

/** A project, with the configuration whose hooks may still run. Close it after the last one. */
public record OpenProject(Project project, PkgConfig config, List<Finding> diagnostics)
    implements AutoCloseable {
  @Override
  public void close() {
    config.hooks().close();
  }
}
