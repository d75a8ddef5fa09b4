package jpkg.internal.walker.node.review;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.scan.Reference.Kind;
import jpkg.internal.walker.node.common.CallSite;
import jpkg.internal.walker.node.common.InstalledPackage;
import jpkg.internal.walker.node.common.SourceTree;
import org.jspecify.annotations.Nullable;

/** An app that stays at /snapshot has no real paths for an addon to open. */
record AddonPaths(SourceTree tree, FinishedWalk walk) {
  private static final int HEAD = 512;

  /** Warns of a database, image or font whose path a script that uses an addon hands on. */
  List<Finding> review(CallSite site, DiskEntry file) {
    if (!site.warns()
        || site.reference().kind() != Kind.PATH
        || !file.isFile()
        || !walk.shipped().contains(file)
        || file.isExecutable()
        || isAddon(file)
        || new String(file.head(HEAD), ISO_8859_1).indexOf('\0') < 0
        || walk.scripts().getOrDefault(site.script(), List.of()).stream()
            .noneMatch(this::leadsToAddon)) {
      return List.of();
    }
    return List.of(
        site.warning(
            tree,
            DiagnosticId.PATH_FOR_ADDON,
            "it uses an addon and the path of "
                + tree.shown(file)
                + ", and native code can't open a file in /snapshot",
            "Copy the file to a real folder first, or use jpkg build, which gives addons real paths."));
  }

  /** Whether it is an addon, or in a package that has one itself or in a platform package. */
  private boolean leadsToAddon(DiskEntry imported) {
    DiskEntry root = Manifests.scopeOf(imported.folder());
    PackageJson manifest = root == null || tree.isOwn(root) ? null : tree.manifests().soundIn(root);
    if (root == null || manifest == null) {
      return isAddon(imported);
    }
    return holdsAddon(root)
        || manifest.table("optionalDependencies").keySet().stream()
            .anyMatch(name -> holdsAddon(Resolver.findPackage(root, name, new ArrayList<>())));
  }

  private static boolean holdsAddon(@Nullable DiskEntry root) {
    return root != null && InstalledPackage.entries(root).stream().anyMatch(AddonPaths::isAddon);
  }

  private static boolean isAddon(DiskEntry file) {
    return file.name().endsWith(".node");
  }
}
