package jpkg.internal.walker.node;

import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.resolve.Resolver;
import org.jspecify.annotations.Nullable;

/** Tells which package a file belongs to, and whether that is own code. */
final class Packages {
  private final DiskEntry appFolder;
  private final Manifests manifests;
  private final Map<DiskEntry, NodePackage> byRoot = new LinkedHashMap<>();

  Packages(DiskEntry appFolder, Manifests manifests) {
    this.appFolder = appFolder;
    this.manifests = manifests;
  }

  boolean isOwn(DiskEntry entry) {
    for (DiskEntry above = entry; above != null && above != appFolder; above = above.parent()) {
      if (above.name().equals(Resolver.NODE_MODULES)) {
        return false;
      }
    }
    return true;
  }

  NodePackage at(DiskEntry root) {
    NodePackage known = byRoot.get(root);
    if (known == null) {
      PackageJson manifest = manifests.soundIn(root);
      known =
          new NodePackage(
              root, isOwn(root), manifest != null ? manifest : new PackageJson(new JsonObject()));
      byRoot.put(root, known);
    }
    return known;
  }

  /** The package that a link in node_modules leads to, if that is what the link is. */
  @Nullable NodePackage linkedBy(DiskEntry link) {
    DiskEntry target = link.isLink() && link.isPackagePlace() ? link.follow() : null;
    return target != null && target.isFolder() ? at(target) : null;
  }

  /** The innermost package that holds the entry; none for own files outside all known packages. */
  @Nullable NodePackage ownerOf(DiskEntry entry) {
    DiskEntry nameless = null;
    for (DiskEntry above = entry; above != null; above = above.parent()) {
      if (nameless != null
          && above.child(Resolver.NODE_MODULES) == modulesOf(nameless)
          && Manifests.fileIn(above) != null) {
        break;
      }
      NodePackage known = byRoot.get(above);
      if (known != null && (!known.own || isOwn(entry))) {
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
  @Nullable NodePackage installedOwnerOf(DiskEntry entry) {
    NodePackage owner = ownerOf(entry);
    return owner == null || owner.own || owner.root.name().startsWith(".") ? null : owner;
  }

  private static DiskEntry modulesOf(DiskEntry place) {
    return place.folder().name().startsWith("@") ? place.folder().folder() : place.folder();
  }

  /** The folders and links that stand for packages in a node_modules. */
  static List<DiskEntry> placesIn(DiskEntry modules) {
    var places = new ArrayList<DiskEntry>();
    for (DiskEntry child : modules.children()) {
      if (child.name().startsWith("@")) {
        places.addAll(child.children());
      } else if (!child.name().equals(".bin")) {
        places.add(child);
      }
    }
    return places;
  }

  Collection<NodePackage> all() {
    return byRoot.values();
  }
}
