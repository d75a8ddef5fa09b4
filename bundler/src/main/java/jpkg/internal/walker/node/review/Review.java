package jpkg.internal.walker.node.review;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.walker.node.common.CallSite;
import jpkg.internal.walker.node.common.Exclusion;
import jpkg.internal.walker.node.common.FileKinds;
import jpkg.internal.walker.node.common.PossibleWarning;
import jpkg.internal.walker.node.common.SourceTree;

/** Warns of what stays out, now that it is clear that no rule ships it. */
public final class Review {
  private final SourceTree tree;
  private final FinishedWalk walk;
  private final List<Finding> findings = new ArrayList<>();
  private final Set<List<DiskEntry>> reported = new HashSet<>();

  private Review(SourceTree tree, FinishedWalk walk) {
    this.tree = tree;
    this.walk = walk;
  }

  public static List<Finding> of(
      SourceTree tree, FinishedWalk walk, List<PossibleWarning> warnings) {
    var review = new Review(tree, walk);
    warnings.forEach(review::settle);
    review.noteDependenciesOfALoneScript();
    review.findings.addAll(SecretsReview.of(tree, walk, warnings));
    return List.copyOf(review.findings);
  }

  private void settle(PossibleWarning warning) {
    if (warning instanceof PossibleWarning.Excluded excluded) {
      excluded(excluded.site(), excluded.entry(), excluded.exclusion());
    } else if (warning instanceof PossibleWarning.Unlisted unlisted
        && isMissed(unlisted.folder())) {
      leftOut(
          unlisted.site(),
          unlisted.folder(),
          unlisted.clause(),
          tree.adviceToShip("assets", unlisted.folder()));
    } else if (warning instanceof PossibleWarning.UsedPath used
        && tree.project().dialect().pkgRuntime()) {
      findings.addAll(new AddonPaths(tree, walk).review(used.site(), used.entry()));
    } else if (warning instanceof PossibleWarning.Siblings siblings) {
      siblings(siblings.site());
    } else if (warning instanceof PossibleWarning.NotFound notFound) {
      notFound(notFound.site(), notFound.why());
    } else if (warning instanceof PossibleWarning.Peer peer
        && !walk.packages().contains(peer.peer().root())) {
      findings.add(
          Finding.note(
                  DiagnosticId.OPTIONAL_PEER_LEFT_OUT,
                  "it can use "
                      + peer.peer().name()
                      + ", which is installed for development and doesn't ship",
                  "If the app needs it, add it to \"dependencies\".")
              .at(tree.shown(peer.site().home())));
    } else if (warning instanceof PossibleWarning.UnlessShipped unless
        && !walk.shipped().contains(unless.entry())) {
      findings.add(unless.finding());
    }
  }

  private void excluded(CallSite site, DiskEntry entry, Exclusion exclusion) {
    // Code looks for .git to learn whether it runs from a checkout.
    if (site.reference().guarded()
        && (exclusion == Exclusion.IGNORED || exclusion == Exclusion.HOUSEKEEPING)) {
      return;
    }
    if (exclusion == Exclusion.IGNORED) {
      leftOut(site, entry, exclusion.clause, "Take it out of \"ignore\", or wrap this in a try.");
    } else if (!walk.shipped().contains(entry)) {
      leftOut(site, entry, exclusion.clause, tree.adviceToShip("assets", entry));
    }
  }

  /** Where rule 3 doesn't apply, nothing ships the scripts that {@code './' + name} may load. */
  private void siblings(CallSite site) {
    if (!site.warns() || site.reference().guarded() || walk.listedFolders().contains(site.home())) {
      return;
    }
    for (DiskEntry sibling : site.home().children()) {
      if (sibling.isFile() && FileKinds.isScript(sibling.name()) && isMissed(sibling)) {
        findings.add(
            site.warning(
                tree,
                DiagnosticId.COMPUTED_IMPORT,
                "the name is computed, and files that it may mean are left out, such as "
                    + tree.shown(sibling),
                tree.adviceToShip("scripts", sibling)));
        return;
      }
    }
  }

  private void notFound(CallSite site, String why) {
    String specifier = site.reference().text();
    boolean relative = Resolver.isRelative(specifier);
    if (!relative && walk.hooked()) {
      return;
    }
    DiskEntry link = relative ? site.folder().findLoop(specifier) : null;
    findings.add(
        site.warning(
            tree,
            DiagnosticId.UNRESOLVED_IMPORT,
            "'"
                + specifier
                + "' can't be resolved: "
                + (link == null ? why : "the symbolic link " + tree.shown(link) + " loops"),
            (relative ? "Mend the path" : "Install it or mend the name")
                + ", or wrap it in a try if the app can do without it."));
  }

  private void noteDependenciesOfALoneScript() {
    for (String name :
        tree.project().standsAlone() ? walk.app().needs().keySet() : Set.<String>of()) {
      DiskEntry root = Resolver.findPackage(tree.folder(), name, new ArrayList<>());
      if (root != null && isMissed(root)) {
        findings.add(
            Finding.note(
                    DiagnosticId.UNREAD_CONFIG,
                    "as in pkg, a script as the input doesn't bring the dependencies that no code names, such as "
                        + name,
                    "Add --config package.json to ship them.")
                .at(PackageJson.FILE_NAME));
        return;
      }
    }
  }

  private boolean isMissed(DiskEntry entry) {
    return !walk.shipped().contains(entry) && !tree.isIgnored(entry);
  }

  private void leftOut(CallSite site, DiskEntry entry, String clause, String fix) {
    if (site.warns() && reported.add(List.of(site.script(), entry))) {
      String cause = "it names " + tree.shown(entry) + ", which is left out since " + clause;
      findings.add(site.warning(tree, DiagnosticId.LEFT_OUT, cause, fix));
    }
  }
}
