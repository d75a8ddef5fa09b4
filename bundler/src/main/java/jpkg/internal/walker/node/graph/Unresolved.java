package jpkg.internal.walker.node.graph;

import java.util.ArrayList;
import java.util.List;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Resolution;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.walker.node.common.CallSite;
import jpkg.internal.walker.node.common.Certainty;
import jpkg.internal.walker.node.common.Lead;
import jpkg.internal.walker.node.common.NodePackage;
import jpkg.internal.walker.node.common.NodePackage.Need;
import jpkg.internal.walker.node.common.PossibleWarning;
import jpkg.internal.walker.node.common.SourceTree;
import org.jspecify.annotations.Nullable;

/** Deals with a specifier that Node's rules don't resolve. */
record Unresolved(SourceTree tree, CallSite site) {
  List<Lead> leads(String why) {
    var leads = new ArrayList<Lead>();
    String specifier = site.reference().text();
    boolean relative = Resolver.isRelative(specifier);
    if (!relative && !specifier.startsWith("#")) {
      Resolution.Found found = onNodePath(specifier);
      if (found != null) {
        return List.of(new Lead.NamedFile(site, found.file(), found.trail(), false));
      }
      reachPackage(Resolver.packageName(specifier), leads);
    }
    if (!site.own() || (relative && reachThroughLoader(specifier, leads)) || !site.warns()) {
      return leads;
    }
    boolean esm = site.reference().kind().isEsm();
    if (Resolver.resolveLoosely(tree.manifests(), site.folder(), specifier, esm)
        instanceof Resolution.Found found) {
      leads.add(misspelled(found.file()));
    } else if (!site.reference().guarded() && !isOptional(specifier)) {
      leads.add(new Lead.ForReview(new PossibleWarning.NotFound(site, why)));
    }
    return leads;
  }

  Lead misspelled(DiskEntry found) {
    String named = site.reference().text();
    return new Lead.Report(
        site.warning(
            tree,
            DiagnosticId.LETTER_CASE,
            "'"
                + named
                + "' is spelled differently from "
                + tree.shown(found)
                + ", and names in an executable must match exactly",
            named.contains("\\")
                ? "Use forward slashes."
                : "Use the same letter case and accents as on the disk."));
  }

  /** {@code require} also looks in the folders of a start command's {@code NODE_PATH}. */
  private Resolution.@Nullable Found onNodePath(String specifier) {
    String folders = tree.project().start().variables().get("NODE_PATH");
    if (folders == null || site.reference().kind().isEsm()) {
      return null;
    }
    for (String folder : folders.split("[:;]", -1)) {
      if (!folder.isEmpty()
          && Resolver.resolve(
                  tree.manifests(), tree.folder(), "./" + folder + "/" + specifier, false)
              instanceof Resolution.Found found) {
        return found;
      }
    }
    return null;
  }

  /** Other conditions, or a loader, may still find something in a package that is there. */
  private void reachPackage(String name, List<Lead> leads) {
    var links = new ArrayList<DiskEntry>();
    DiskEntry root =
        site.warns() && !name.isEmpty() ? Resolver.findPackage(site.folder(), name, links) : null;
    if (root != null && (links.isEmpty() ? root : links.get(0)).isPackagePlace()) {
      leads.add(new Lead.NeededPackage(root, links, site.why()));
    }
  }

  /** Loaders for TypeScript find {@code ./a.ts} under the names {@code ./a} and {@code ./a.js}. */
  private boolean reachThroughLoader(String specifier, List<Lead> leads) {
    String stem = specifier.replaceFirst("\\.[cm]?jsx?$", "");
    for (String ending :
        List.of(".ts", ".tsx", ".mts", ".cts", ".jsx", "/index.ts", "/index.tsx")) {
      var links = new ArrayList<DiskEntry>();
      DiskEntry file = site.folder().find(stem + ending, links, false);
      if (file != null && file.isFile()) {
        Certainty level = site.level() == Certainty.GRAPH ? Certainty.NAMED : site.level();
        leads.add(new Lead.NamedFile(site.at(level), file, links, false));
        // Node itself doesn't, so from its entry such a name fails unless a loader is registered.
        return !tree.entries().contains(site.script())
            || !site.reference().kind().isEsm()
            || !tree.project().start().preloadFlags().isEmpty();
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
