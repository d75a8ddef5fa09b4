package jpkg.internal.walker.node.packages;

import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.walker.node.common.InstalledPackage;
import jpkg.internal.walker.node.common.SourceTree;

/** Says why a dependency can't be found. */
final class MissingPackage {
  private MissingPackage() {}

  static Finding error(SourceTree tree, DiskEntry folder, String name, DiskEntry declarer) {
    String cause = "its dependency " + name + " isn't installed";
    String fix = "Run npm install, or your package manager's install, and build again.";
    for (DiskEntry above = folder; above != null; above = above.parent()) {
      DiskEntry modules = above.find(Resolver.NODE_MODULES);
      DiskEntry scope =
          modules != null && name.startsWith("@") ? modules.find(name.split("/", -1)[0]) : modules;
      DiskEntry link = scope == null ? null : scope.child(name.substring(name.indexOf('/') + 1));
      DiskEntry deepest = link != null ? link : scope != null ? scope : modules;
      if (deepest != null && InstalledPackage.isUnreadable(deepest)) {
        return tree.unreadable(deepest);
      } else if (link != null && link.isLink()) {
        cause +=
            ": the symbolic link "
                + tree.shown(link)
                + (link.loops() ? " loops" : " leads nowhere");
        break;
      } else if (above.child(".pnp.cjs") != null) {
        fix =
            "Plug'n'Play keeps packages in archives: set nodeLinker: node-modules in .yarnrc.yml, and run yarn install.";
      }
    }
    return Finding.error(DiagnosticId.MISSING_DEPENDENCY, cause, fix).at(tree.shown(declarer));
  }
}
