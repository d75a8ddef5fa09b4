package jpkg.internal.walker.node.review;

import java.util.LinkedHashMap;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.scan.PathAction;
import jpkg.internal.scan.PathUse;
import jpkg.internal.scan.Script;
import jpkg.internal.walker.node.common.Certainty;
import jpkg.internal.walker.node.common.Names;
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.common.Walk;

/** A command runs in its user's folder, where a relative path finds none of its own files. */
final class RelativePaths {
  private RelativePaths() {}

  static void review(FinishedWalk finished) {
    Walk walk = finished.walk();
    var running = new LinkedHashMap<>(walk.sources.own());
    running.keySet().removeIf(script -> walk.levelOf(script) == Certainty.SPARE);
    // pkg has its own ways to start a path from the app.
    if (walk.tree.isServer()
        || walk.tree.project().dialect().pkgRuntime()
        || running.values().stream().anyMatch(Script::changesFolder)) {
      return;
    }
    running.forEach(
        (file, script) -> {
          for (PathUse use : script.paths()) {
            DiskEntry named = isOfItsOwn(use) ? walk.tree.folder().find(use.path()) : null;
            if (named != null && isMeant(named, use, script, finished)) {
              walk.report(warning(walk.tree, named).at(walk.tree.shown(file), use.line()));
            }
          }
        });
  }

  private static boolean isOfItsOwn(PathUse use) {
    return use.isRelative() && (use.action() == PathAction.RUN || use.action() == PathAction.READ);
  }

  private static boolean isMeant(
      DiskEntry named, PathUse use, Script script, FinishedWalk finished) {
    DiskEntry app = finished.walk().tree.folder();
    boolean mayBeUsers =
        Names.OF_ANY_PROJECT.has(named)
            || app.pathTo(named).startsWith(".")
            // What it looks for first, or writes, is not its own.
            || script.paths().stream()
                .anyMatch(
                    other ->
                        other.path().equals(use.path())
                            && (other.action() == PathAction.ASK || other.action().keepsData()));
    return named != app
        && app.contains(named)
        && finished.ships(named)
        && (use.action() == PathAction.RUN || !mayBeUsers);
  }

  private static Finding warning(SourceTree tree, DiskEntry named) {
    return Finding.warning(
            DiagnosticId.RELATIVE_PATH,
            "it names "
                + tree.shown(named)
                + " by a relative path, which a command looks for in its user's folder",
            "Start the path from __dirname or import.meta. If the app is a server, add --server.")
        .naming(tree.shown(named));
  }
}
