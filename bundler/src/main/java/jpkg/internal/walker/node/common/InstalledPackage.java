package jpkg.internal.walker.node.common;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.model.Reason;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.resolve.Resolver;

/** The files of an installed package: all but its node_modules and the leftovers of tools. */
public final class InstalledPackage {
  private InstalledPackage() {}

  /** The package in a folder, as if it stood at {@code shippedRoot}; sorted by path. */
  public static List<ShippedFile> list(Path folder, String shippedRoot, Reason reason) {
    DiskEntry root;
    try {
      root = DiskEntry.of(folder);
    } catch (IOException e) {
      throw new Failure(PackageJson.unreadable(folder.toString()));
    }
    var files = new ArrayList<ShippedFile>();
    for (DiskEntry entry : entries(root)) {
      DiskEntry real = entry.follow();
      if (isUnreadable(entry)) {
        throw new Failure(PackageJson.unreadable(entry.toString()));
      } else if (real != null && root.contains(real)) {
        String path = shippedRoot + "/" + root.pathTo(entry);
        files.add(new ShippedFile(path, Bodies.of(entry), reason, shippedRoot));
      }
    }
    files.sort(Comparator.comparing(ShippedFile::path));
    return files;
  }

  /** Its files, links and empty folders, and what can't be read. */
  public static List<DiskEntry> entries(DiskEntry root) {
    var entries = new ArrayList<DiskEntry>();
    collect(root, root.child(Resolver.NODE_MODULES) != null, entries);
    return entries;
  }

  public static boolean isUnreadable(DiskEntry entry) {
    return entry.kind() == DiskEntry.Kind.UNREADABLE || (entry.isFolder() && !entry.isListable());
  }

  /** A node_modules further down was published with the package, and is a part of it. */
  private static void collect(DiskEntry folder, boolean skipsModules, List<DiskEntry> entries) {
    List<DiskEntry> children = folder.children();
    if (children.isEmpty()) {
      entries.add(folder);
    }
    for (DiskEntry child : children) {
      if ((skipsModules && child.name().equals(Resolver.NODE_MODULES))
          || child.kind() == DiskEntry.Kind.SPECIAL
          || Leftovers.isHousekeeping(child)) {
        continue;
      }
      if (child.isFolder()) {
        collect(child, false, entries);
      } else {
        entries.add(child);
      }
    }
  }
}
