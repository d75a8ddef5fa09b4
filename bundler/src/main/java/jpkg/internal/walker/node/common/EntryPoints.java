package jpkg.internal.walker.node.common;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.resolve.Resolution;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.vfs.SlashPaths;

/** The scripts through which a package is entered. */
public final class EntryPoints {
  private EntryPoints() {}

  /** What {@code main} names, if it is there. */
  public static List<DiskEntry> main(NodePackage entered, Manifests manifests) {
    String main = entered.manifest().text("main");
    return main != null
            && Resolver.resolve(manifests, entered.root(), "./" + main, false)
                instanceof Resolution.Found found
            && entered.root().contains(found.file())
        ? List.of(found.file())
        : List.of();
  }

  public static List<DiskEntry> of(NodePackage entered, Manifests manifests) {
    Set<DiskEntry> files = new LinkedHashSet<>();
    var paths = new ArrayList<>(entered.manifest().entryPoints());
    paths.add(".");
    for (String path : paths) {
      int star = path.indexOf('*');
      if (star >= 0) {
        DiskEntry folder = entered.root().find(path.substring(0, path.lastIndexOf('/', star) + 1));
        String suffix = path.substring(path.lastIndexOf('*') + 1);
        if (folder != null && folder.isFolder() && !(entered.own() && folder == entered.root())) {
          for (DiskEntry entry : InstalledPackage.entries(folder)) {
            if (entry.isFile()
                && FileKinds.isScript(entry.name())
                && SlashPaths.of(entry.path()).endsWith(suffix)) {
              files.add(entry);
            }
          }
        }
      } else if (Resolver.resolve(manifests, entered.root(), "./" + path, false)
              instanceof Resolution.Found found
          && FileKinds.isScript(found.file(), true)) {
        files.add(found.file());
      }
    }
    files.removeIf(file -> !entered.root().contains(file));
    return List.copyOf(files);
  }
}
