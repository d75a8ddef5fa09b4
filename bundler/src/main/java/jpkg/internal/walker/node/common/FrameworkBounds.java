package jpkg.internal.walker.node.common;

import java.util.ArrayList;
import java.util.Map;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.node.FrameworkOutput;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.walker.node.common.NodePackage.Need;

/**
 * A framework's output names all that its server needs. This holds back what would add the packages
 * of the project's sources, or complete a node_modules that was cut down on purpose.
 */
public record FrameworkBounds(SourceTree tree) {
  /**
   * Whether a framework's own server runs, and none of the project's sources, as a further step
   * may.
   */
  public boolean apply() {
    FrameworkOutput built = tree.framework();
    return built != null && built.ownServer() && tree.starts().size() == 1;
  }

  boolean reads(DiskEntry script, Certainty level) {
    return level != Certainty.SPARE || !apply() || (!tree.isOwn(script) && !isTraced(script));
  }

  /** Whether the packages that a manifest in this folder declares ship. */
  public boolean followsDeclared(DiskEntry folder, Map<String, Need> needs) {
    FrameworkOutput built = tree.framework();
    if (built == null || !apply() || (folder != tree.folder() && folder != tree.app())) {
      return !isTraced(folder) && !tree.onlyBuilds(folder);
    }
    // Following one that is absent ends in the error that says to install.
    return built.traced() == null
        && needs.keySet().stream()
            .filter(name -> needs.get(name) == Need.REQUIRED)
            .anyMatch(name -> Resolver.findPackage(folder, name, new ArrayList<>()) == null);
  }

  public boolean mayName(DiskEntry script, DiskEntry named) {
    return !isTraced(script) || isTraced(named) || (tree.isOwn(named) && !tree.runsInCopy());
  }

  private boolean isTraced(DiskEntry entry) {
    FrameworkOutput built = tree.framework();
    return built != null
        && built.ownServer()
        && built.traced() != null
        && entry.path().startsWith(built.traced());
  }

  /** Bundles try much that isn't there, and their user couldn't mend them. */
  boolean isNoise(Finding finding) {
    FrameworkOutput built = tree.framework();
    String file = finding.file();
    return built != null
        && file != null
        && finding.severity() != Finding.Severity.ERROR
        && finding.id() != DiagnosticId.LEFT_OUT
        && built.holds(tree.folder().path().resolve(file));
  }
}
