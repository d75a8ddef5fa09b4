package jpkg.internal.walker.node;

import java.nio.file.Path;
import java.util.ArrayList;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.Reason.Rule;
import jpkg.internal.model.node.FrameworkOutput;
import jpkg.internal.model.node.Server;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.walker.node.common.Certainty;
import jpkg.internal.walker.node.common.Lead;
import jpkg.internal.walker.node.common.NodePackage;
import jpkg.internal.walker.node.common.SourceTree;

/**
 * A framework's output names all that its server needs. This holds back the leads that would add
 * the project's sources' packages, or complete a node_modules that was cut down on purpose.
 */
record OutputBounds(SourceTree tree) {
  boolean allows(Lead lead) {
    Server server = tree.project().start().server();
    FrameworkOutput built = server == null ? null : server.framework();
    if (server == null || built == null || !built.ownServer()) {
      return true;
    }
    if (lead instanceof Lead.Visit visit) {
      return visit.level() != Certainty.SPARE
          || (!tree.isOwn(visit.script()) && !isTraced(built, visit.script()));
    } else if (lead instanceof Lead.Declared declared) {
      return declared.folder() == tree.folder()
          ? built.traced() == null && lacksSome(declared)
          : !isTraced(built, declared.folder());
    } else if (lead instanceof Lead.NamedFile named) {
      return mayName(server, built, named.site().script(), named.file());
    } else if (lead instanceof Lead.NamedPath named) {
      return mayName(server, built, named.site().script(), named.entry());
    } else if (lead instanceof Lead.NeededPackage needed && needed.why().rule() == Rule.GRAPH) {
      DiskEntry from = needed.why().from();
      return from == null || mayName(server, built, from, needed.root());
    }
    return true;
  }

  /** Following such a lead ends in the error that says to install. */
  private static boolean lacksSome(Lead.Declared declared) {
    return declared.needs().entrySet().stream()
        .filter(need -> need.getValue() == NodePackage.Need.REQUIRED)
        .anyMatch(
            need ->
                Resolver.findPackage(declared.folder(), need.getKey(), new ArrayList<>()) == null);
  }

  private boolean mayName(Server server, FrameworkOutput built, DiskEntry script, DiskEntry named) {
    return !isTraced(built, script)
        || isTraced(built, named)
        || (tree.isOwn(named) && !server.movesIntoCopy());
  }

  private static boolean isTraced(FrameworkOutput built, DiskEntry entry) {
    Path traced = built.traced();
    return traced != null && entry.path().startsWith(traced);
  }

  /** Bundles try much that isn't there, and their user couldn't mend them. */
  boolean isNoise(Finding finding) {
    Server server = tree.project().start().server();
    FrameworkOutput built = server == null ? null : server.framework();
    String file = finding.file();
    return built != null
        && file != null
        && finding.severity() != Finding.Severity.ERROR
        && finding.id() != DiagnosticId.LEFT_OUT
        && built.holds(tree.folder().path().resolve(file));
  }
}
