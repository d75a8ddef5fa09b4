package jpkg.internal.config.node.start;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.resolve.Resolution;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.vfs.SlashPaths;
import org.jspecify.annotations.Nullable;

/** A project's folder, as its scripts see it. */
final class Checkout {
  final DiskEntry folder;
  private final Manifests manifests;

  Checkout(Path path) {
    try {
      folder = DiskEntry.of(path);
    } catch (IOException e) {
      throw new Failure(PackageJson.unreadable(path.toString()));
    }
    manifests = new Manifests(folder);
  }

  /** The file that {@code node PATH} runs. */
  @Nullable DiskEntry script(String path) {
    String relative = "./" + SlashPaths.ofWritten(path);
    Resolution resolution = Resolver.resolve(manifests, folder, relative, false);
    if (resolution instanceof Resolution.Failed) {
      resolution = Resolver.resolveLoosely(manifests, folder, relative, false);
    }
    return resolution instanceof Resolution.Found found ? found.file() : null;
  }

  /** The program behind a command of node_modules/.bin, where pnpm and Windows keep only shims. */
  @Nullable DiskEntry command(String name) {
    for (DiskEntry above = folder; above != null; above = above.parent()) {
      DiskEntry modules = above.find(Resolver.NODE_MODULES);
      DiskEntry link = modules == null ? null : modules.find(".bin");
      link = link == null ? null : link.child(name);
      if (link != null && link.isLink()) {
        return link.follow();
      }
      for (DiskEntry root : modules == null ? List.<DiskEntry>of() : packagesIn(modules)) {
        PackageJson manifest = manifests.soundIn(root);
        String path = manifest == null ? null : manifest.table("bin").get(name);
        if (manifest != null && path == null && root.name().equals(name)) {
          path = manifest.text("bin");
        }
        if (path != null) {
          return root.find(path);
        }
      }
    }
    return null;
  }

  private static List<DiskEntry> packagesIn(DiskEntry modules) {
    var roots = new ArrayList<DiskEntry>();
    for (DiskEntry child : modules.children()) {
      for (DiskEntry place : child.name().startsWith("@") ? child.children() : List.of(child)) {
        DiskEntry root = place.follow();
        if (root != null && root.isFolder()) {
          roots.add(root);
        }
      }
    }
    return roots;
  }

  /** A folder that holds a built site's first page. */
  @Nullable String staticSite() {
    for (String name : List.of("dist", "build", "out", ".output/public", "_site")) {
      if (folder.find(name + "/index.html") != null) {
        return name;
      }
    }
    return null;
  }
}
