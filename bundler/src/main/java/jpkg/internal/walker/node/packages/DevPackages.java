package jpkg.internal.walker.node.packages;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.walker.node.common.NodePackage;

/** The packages that own code's devDependencies bring, explored only as far as a question needs. */
final class DevPackages {
  private final Manifests manifests;
  private final Set<DiskEntry> declarers = new HashSet<>();
  private final Set<DiskEntry> found = new HashSet<>();
  private final ArrayDeque<DiskEntry> unexplored = new ArrayDeque<>();

  DevPackages(Manifests manifests) {
    this.manifests = manifests;
  }

  /** Counts in the devDependencies of a package, and of the workspaces around it. */
  void declaredAround(DiskEntry ownRoot) {
    for (DiskEntry above = ownRoot; above != null && declarers.add(above); above = above.parent()) {
      PackageJson manifest =
          above == ownRoot || above.child(Resolver.NODE_MODULES) != null
              ? manifests.soundIn(above)
              : null;
      if (manifest != null) {
        addAll(above, manifest.table("devDependencies").keySet());
      }
    }
  }

  boolean includes(DiskEntry packageRoot) {
    while (!found.contains(packageRoot) && !unexplored.isEmpty()) {
      DiskEntry next = unexplored.remove();
      PackageJson manifest = manifests.soundIn(next);
      if (manifest != null) {
        addAll(next, NodePackage.needsOf(manifest).keySet());
      }
    }
    return found.contains(packageRoot);
  }

  private void addAll(DiskEntry from, Collection<String> names) {
    for (String name : names) {
      DiskEntry root = Resolver.findPackage(from, name, new ArrayList<>());
      if (root != null && found.add(root)) {
        unexplored.add(root);
      }
    }
  }
}
