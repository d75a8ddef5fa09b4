package jpkg.internal.walker.node.packages;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.walker.node.common.Certainty;
import jpkg.internal.walker.node.common.EntryPoints;
import jpkg.internal.walker.node.common.Leftovers;
import jpkg.internal.walker.node.common.NodePackage;
import jpkg.internal.walker.node.common.PendingReason;
import jpkg.internal.walker.node.common.Walk;

/** Finds the packages that installed ones import without declaring them. */
final class UndeclaredImports {
  private final Walk walk;
  private final DevPackages devPackages;
  private final ArrayDeque<Map.Entry<NodePackage, PendingReason>> unsearched = new ArrayDeque<>();

  /** For each node_modules seen, whether an undeclared name could bring something new from it. */
  private final Map<DiskEntry, Boolean> hasStrangers = new HashMap<>();

  UndeclaredImports(Walk walk, DevPackages devPackages) {
    this.walk = walk;
    this.devPackages = devPackages;
  }

  void note(NodePackage shipped, PendingReason why) {
    unsearched.add(Map.entry(shipped, why));
  }

  /** Has each new package's entry points read, unless all that they could name is settled. */
  void seek() {
    while (!unsearched.isEmpty()) {
      Map.Entry<NodePackage, PendingReason> next = unsearched.remove();
      NodePackage shipped = next.getKey();
      boolean worthwhile = false;
      for (DiskEntry above = shipped.root(); above != null; above = above.parent()) {
        DiskEntry modules = above.find(Resolver.NODE_MODULES);
        if (modules != null) {
          worthwhile |=
              hasStrangers.computeIfAbsent(modules, unused -> survey(modules, next.getValue()));
        }
      }
      if (worthwhile && !shipped.own()) {
        EntryPoints.of(shipped, walk.tree.manifests())
            .forEach(script -> walk.visit(script, Certainty.SPARE));
      }
    }
  }

  private boolean survey(DiskEntry modules, PendingReason why) {
    boolean strangers = false;
    for (DiskEntry place : Resolver.placesIn(modules)) {
      // A computed name finds a package through any link to it, such as those that pnpm hoists.
      if (place.isLink() && !walk.tree.isIgnored(place)) {
        walk.selection.offerLink(place, why);
      }
      DiskEntry root = place.follow();
      boolean isStore = place.name().equals(".pnpm") || Leftovers.isHousekeeping(place);
      strangers =
          strangers
              || (root != null
                  && !isStore
                  && !walk.selection.holds(root)
                  && !devPackages.includes(root));
    }
    return strangers;
  }
}
