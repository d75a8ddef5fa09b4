package jpkg.internal.walker.node.graph;

import java.util.ArrayList;
import java.util.List;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Resolution;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.walker.node.common.CallSite;
import jpkg.internal.walker.node.common.Certainty;
import jpkg.internal.walker.node.common.NodePackage;
import jpkg.internal.walker.node.common.NodePackage.Need;
import jpkg.internal.walker.node.common.PossibleWarning;
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.common.Walk;
import jpkg.internal.walker.node.common.Work;
import jpkg.internal.walker.node.packages.Dependencies;
import org.jspecify.annotations.Nullable;

/** Deals with a specifier that Node's rules don't resolve. */
record Unresolved(Walk walk, CallSite site, Dependencies dependencies) {
  void follow(String why) {
    String specifier = site.reference().text();
    boolean relative = Resolver.isRelative(specifier);
    if (!relative && !specifier.startsWith("#")) {
      Resolution.Found found = onNodePath(specifier);
      if (found != null) {
        walk.add(new Work.File(site, found.file(), found.trail(), false));
        return;
      }
      reachPackage(Resolver.packageName(specifier));
    }
    if (!site.own() || (relative && reachThroughLoader(specifier)) || !site.warns()) {
      return;
    }
    boolean esm = site.reference().kind().isEsm();
    if (Resolver.resolveLoosely(walk.tree.manifests(), site.folder(), specifier, esm)
        instanceof Resolution.Found found) {
      warnOfSpelling(found.file());
    } else if (!site.reference().guarded() && !isOptional(specifier)) {
      walk.doubt(new PossibleWarning.NotFound(site, why));
    }
  }

  void warnOfSpelling(DiskEntry found) {
    String named = site.reference().text();
    String cause =
        "'"
            + named
            + "' is spelled differently from "
            + walk.tree.shown(found)
            + ", and names in an executable must match exactly";
    String fix =
        named.contains("\\")
            ? "Use forward slashes."
            : "Use the same letter case and accents as on the disk.";
    walk.report(
        site.warning(walk.tree, DiagnosticId.LETTER_CASE, cause, fix)
            .naming(walk.tree.shown(found)));
  }

  /** {@code require} also looks in the folders of a start command's {@code NODE_PATH}. */
  private Resolution.@Nullable Found onNodePath(String specifier) {
    for (SourceTree.Start start :
        site.reference().kind().isEsm() ? List.<SourceTree.Start>of() : walk.tree.starts()) {
      for (String folder :
          start.step().variables().getOrDefault("NODE_PATH", "").split("[:;]", -1)) {
        if (!folder.isEmpty()
            && Resolver.resolve(
                    walk.tree.manifests(), start.folder(), "./" + folder + "/" + specifier, false)
                instanceof Resolution.Found found) {
          return found;
        }
      }
    }
    return null;
  }

  /** Other conditions, or a loader, may still find something in a package that is there. */
  private void reachPackage(String name) {
    var links = new ArrayList<DiskEntry>();
    DiskEntry root =
        site.warns() && !name.isEmpty() ? Resolver.findPackage(site.folder(), name, links) : null;
    if (root != null && (links.isEmpty() ? root : links.get(0)).isPackagePlace()) {
      dependencies.need(root, links, site.why());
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
        Certainty level = site.level() == Certainty.GRAPH ? Certainty.NAMED : site.level();
        walk.add(new Work.File(site.at(level), file, links, false));
        // Node itself doesn't, so from its entry such a name fails unless a loader is registered.
        return !walk.tree.entries().contains(site.script())
            || !site.reference().kind().isEsm()
            || walk.tree.project().steps().stream()
                .anyMatch(step -> !step.preloadFlags().isEmpty());
      }
    }
    return false;
  }

  private boolean isOptional(String specifier) {
    NodePackage owner = site.owner();
    String name = Resolver.packageName(specifier);
    return owner != null
        && (owner.needs().get(name) == Need.OPTIONAL_PEER
            || owner.manifest().table("optionalDependencies").containsKey(name));
  }
}
