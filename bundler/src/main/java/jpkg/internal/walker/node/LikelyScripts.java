package jpkg.internal.walker.node;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.Set;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.walker.node.common.EntryPoints;
import jpkg.internal.walker.node.common.NodePackage;
import jpkg.internal.walker.node.common.Walk;
import jpkg.internal.walker.node.packages.Packages;

/** The scripts that a start may well load, though some only by a computed name. */
final class LikelyScripts {
  private LikelyScripts() {}

  static Set<DiskEntry> of(Walk walk, Packages packages) {
    Set<DiskEntry> scripts = walk.namedScripts();
    var entered = new HashSet<DiskEntry>();
    for (DiskEntry script : scripts) {
      NodePackage owner = packages.ownerOf(script);
      if (owner != null) {
        entered.add(owner.root());
      }
    }
    // A dependency that no code names must be there for a computed name.
    NodePackage app = packages.at(walk.tree.folder());
    for (String name : app.needs().keySet()) {
      DiskEntry root = Resolver.findPackage(app.root(), name, new ArrayList<>());
      if (root != null && !entered.contains(root)) {
        scripts.addAll(EntryPoints.of(packages.at(root), walk.tree.manifests()));
      }
    }
    scripts.removeIf(script -> !walk.selection.holds(script));
    return scripts;
  }
}
