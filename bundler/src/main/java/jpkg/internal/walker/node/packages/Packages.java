package jpkg.internal.walker.node.packages;

import com.google.gson.JsonObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.walker.node.common.NodePackage;
import jpkg.internal.walker.node.common.SourceTree;
import org.jspecify.annotations.Nullable;

/** Tells which package a file belongs to. */
public final class Packages {
  private final SourceTree tree;
  private final Map<DiskEntry, NodePackage> byRoot = new HashMap<>();

  public Packages(SourceTree tree) {
    this.tree = tree;
  }

  public NodePackage at(DiskEntry root) {
    NodePackage known = byRoot.get(root);
    if (known == null) {
      PackageJson sound = tree.manifests().soundIn(root);
      PackageJson manifest = sound != null ? sound : new PackageJson(new JsonObject());
      known = new NodePackage(root, tree.isOwn(root), manifest, NodePackage.needsOf(manifest));
      byRoot.put(root, known);
    }
    return known;
  }

  /** Learns of the packages that links in node_modules lead to, such as those of a workspace. */
  public void meetLinked(List<DiskEntry> trail) {
    for (DiskEntry link : trail) {
      DiskEntry target = link.isLink() && link.isPackagePlace() ? link.follow() : null;
      if (target != null && target.isFolder()) {
        at(target);
      }
    }
  }

  /** The innermost package that holds the entry; none for own files outside all known packages. */
  public @Nullable NodePackage ownerOf(DiskEntry entry) {
    DiskEntry nameless = null;
    for (DiskEntry above = entry; above != null; above = above.parent()) {
      if (nameless != null
          && above.child(Resolver.NODE_MODULES) == modulesOf(nameless)
          && Manifests.fileIn(above) != null) {
        break;
      }
      NodePackage known = byRoot.get(above);
      if (known != null && (!known.own() || tree.isOwn(entry))) {
        return known;
      }
      if (above.isFolder() && above.isPackagePlace()) {
        // Bundlers leave folders without a package.json in dist/node_modules.
        if (Manifests.fileIn(above) != null) {
          return at(above);
        }
        nameless = nameless == null ? above : nameless;
      }
    }
    return nameless == null ? null : at(nameless);
  }

  /** The owner, if it is an installed package and no tool's folder such as {@code .cache}. */
  public @Nullable NodePackage installedOwnerOf(DiskEntry entry) {
    NodePackage owner = ownerOf(entry);
    return owner == null || owner.own() || owner.root().name().startsWith(".") ? null : owner;
  }

  private static DiskEntry modulesOf(DiskEntry place) {
    return place.folder().name().startsWith("@") ? place.folder().folder() : place.folder();
  }
}
