package jpkg.internal.walker.node.review;

import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.walker.node.common.Walk;
import jpkg.internal.walker.node.graph.ModuleGraph;
import jpkg.internal.walker.node.own.OwnCode;
import jpkg.internal.walker.node.packages.Dependencies;
import jpkg.internal.walker.node.packages.Packages;

/**
 * A walk whose list is empty.
 *
 * @param graph the entry's graph, in the order found, and what each script imports
 */
public record FinishedWalk(
    Walk walk,
    Packages packages,
    OwnCode own,
    Dependencies dependencies,
    Map<DiskEntry, List<ModuleGraph.Answer>> graph) {
  boolean ships(DiskEntry entry) {
    return walk.selection.holds(entry);
  }

  /** Whether it stays out, though the user hasn't said that it should. */
  boolean misses(DiskEntry entry) {
    return !ships(entry) && !walk.tree.isIgnored(entry);
  }

  /** The scripts that every start loads. */
  Set<DiskEntry> essentialScripts() {
    var found = new HashSet<>(walk.tree.entries());
    for (var unread = new ArrayDeque<>(found); !unread.isEmpty(); ) {
      for (ModuleGraph.Answer answer : graph.getOrDefault(unread.remove(), List.of())) {
        if (answer.reference().isEssential()
            && answer.reference().kind().loads()
            && found.add(answer.file())) {
          unread.add(answer.file());
        }
      }
    }
    return found;
  }
}
