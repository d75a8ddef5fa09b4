package jpkg.internal.walker.node;

import java.util.ArrayList;
import java.util.List;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Resolution;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.walker.node.ModuleGraph.Level;
import jpkg.internal.walker.node.NodePackage.Need;

/** Deals with a specifier that Node's rules don't resolve. */
record Unresolved(Walk walk, Site site) {
  void handle(String why) {
    String specifier = site.reference().text();
    boolean relative = Resolver.isRelative(specifier);
    if (!relative && !specifier.startsWith("#")) {
      reachPackage(Resolver.packageName(specifier));
    }
    if (!site.own() || (relative && reachThroughLoader(specifier)) || !site.warns()) {
      return;
    }
    boolean esm = site.reference().kind().isEsm();
    if (Resolver.resolveLoosely(walk.manifests, site.folder(), specifier, esm)
        instanceof Resolution.Found found) {
      warnOfSpelling(walk, site, found.file());
    } else if (!site.reference().guarded() && !isOptional(specifier)) {
      walk.agenda.add(Agenda.Stage.LAST, () -> warn(specifier, relative, why));
    }
  }

  private void warn(String specifier, boolean relative, String why) {
    if (!relative && walk.modules.isHooked()) {
      return;
    }
    DiskEntry link = relative ? site.folder().findLoop(specifier) : null;
    site.warn(
        walk,
        DiagnosticId.UNRESOLVED_IMPORT,
        "'"
            + specifier
            + "' can't be resolved: "
            + (link == null ? why : "the symbolic link " + walk.findings.shown(link) + " loops"),
        (relative ? "Mend the path" : "Install it or mend the name")
            + ", or wrap it in a try if the app can do without it.");
  }

  static void warnOfSpelling(Walk walk, Site site, DiskEntry found) {
    String named = site.reference().text();
    site.warn(
        walk,
        DiagnosticId.LETTER_CASE,
        "'"
            + named
            + "' is spelled differently from "
            + walk.findings.shown(found)
            + ", and names in an executable must match exactly",
        named.contains("\\")
            ? "Use forward slashes."
            : "Use the same letter case and accents as on the disk.");
  }

  /** Other conditions, or a loader, may still find something in a package that is there. */
  private void reachPackage(String name) {
    var links = new ArrayList<DiskEntry>();
    DiskEntry root =
        site.warns() && !name.isEmpty() ? Resolver.findPackage(site.folder(), name, links) : null;
    if (root != null && (links.isEmpty() ? root : links.get(0)).isPackagePlace()) {
      walk.dependencies.reachRoot(root, links, site.why());
    }
  }

  /** Loaders for TypeScript find {@code ./a.ts} under the names {@code ./a} and {@code ./a.js}. */
  private boolean reachThroughLoader(String specifier) {
    String stem = specifier.replaceFirst("\\.[cm]?jsx?$", "");
    for (String ending :
        List.of(".ts", ".tsx", ".mts", ".cts", ".jsx", "/index.ts", "/index.tsx")) {
      var links = new ArrayList<DiskEntry>();
      DiskEntry file = site.folder().find(stem + ending, links, false);
      if (file != null && file.isFile()) {
        Level level = site.level() == Level.GRAPH ? Level.NAMED : site.level();
        walk.modules.reach(site.at(level), file, links);
        // Node itself doesn't, so from its entry such a name fails unless a loader is registered.
        return site.script() != walk.entry || !site.reference().kind().isEsm();
      }
    }
    return false;
  }

  private boolean isOptional(String specifier) {
    NodePackage owner = walk.packages.ownerOf(site.script());
    String name = Resolver.packageName(specifier);
    return owner != null
        && (owner.needs.get(name) == Need.OPTIONAL_PEER
            || owner.manifest.table("optionalDependencies").containsKey(name));
  }
}
