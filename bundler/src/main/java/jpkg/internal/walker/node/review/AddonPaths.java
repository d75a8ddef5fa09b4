package jpkg.internal.walker.node.review;

import java.util.ArrayList;
import java.util.List;
import jpkg.internal.diagnostics.DiagnosticId;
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
record AddonPaths(SourceTree tree, FinishedWalk finished) {
  /** What JavaScript reads itself. Native code may be given anything else. */
  private static final String FOR_JAVASCRIPT =
      "(?i).*\\.([cm]?[jt]sx?|node|wasm|json5?|ya?ml|toml|ini|html?|ejs|hbs|handlebars|pug|njk|mustache|liquid|css|md|txt|sql|graphql|proto|pem|crt|env)";

  /**
   * Warns of a library, model, database or font whose path a script that uses an addon hands on.
   */
  void review(CallSite site, DiskEntry file) {
    // A program is extracted when it is started.
    boolean isProgram =
        file.isExecutable() && !file.name().matches(".*\\.(so(\\.\\d+)*|dylib|dll)");
    if (site.warns()
        && site.reference().kind() == Kind.PATH
        && file.isFile()
        && finished.ships(file)
        && !isProgram
        && !file.name().matches(FOR_JAVASCRIPT)
        && finished.graph().getOrDefault(site.script(), List.of()).stream()
            .anyMatch(answer -> leadsToAddon(answer.file()))) {
      String cause =
          "it uses an addon and the path of "
              + tree.shown(file)
              + ", and native code can't open a file in /snapshot";
      String fix =
          "Copy the file to a real folder first, or use jpkg build, which gives addons real paths.";
      finished
          .walk()
          .report(
              site.warning(tree, DiagnosticId.PATH_FOR_ADDON, cause, fix).naming(tree.shown(file)));
    }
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
