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
import jpkg.internal.walker.node.common.Bar;
import jpkg.internal.walker.node.common.Doubt;
import jpkg.internal.walker.node.common.FileKinds;
import jpkg.internal.walker.node.common.Site;
import jpkg.internal.walker.node.common.SourceTree;

/** Warns of what stays out, now that it is clear that no rule ships it. */
public final class Review {
  private final SourceTree tree;
  private final Haul haul;
  private final List<Finding> findings = new ArrayList<>();
  private final Set<List<DiskEntry>> reported = new HashSet<>();

  private Review(SourceTree tree, Haul haul) {
    this.tree = tree;
    this.haul = haul;
  }

  public static List<Finding> of(SourceTree tree, Haul haul, List<Doubt> doubts) {
    var review = new Review(tree, haul);
    doubts.forEach(review::settle);
    review.noteDependenciesOfALoneScript();
    review.findings.addAll(SecretsReview.of(tree, haul, doubts));
    return List.copyOf(review.findings);
  }

  private void settle(Doubt doubt) {
    if (doubt instanceof Doubt.Barred barred) {
      barred(barred.site(), barred.entry(), barred.bar());
    } else if (doubt instanceof Doubt.Unlisted unlisted && isMissed(unlisted.folder())) {
      leftOut(
          unlisted.site(),
          unlisted.folder(),
          unlisted.clause(),
          tree.adviceToShip("assets", unlisted.folder()));
    } else if (doubt instanceof Doubt.UsedPath used && tree.project().dialect().pkgRuntime()) {
      findings.addAll(new AddonPaths(tree, haul).review(used.site(), used.entry()));
    } else if (doubt instanceof Doubt.Siblings siblings) {
      siblings(siblings.site());
    } else if (doubt instanceof Doubt.NotFound notFound) {
      notFound(notFound.site(), notFound.why());
    } else if (doubt instanceof Doubt.Peer peer && !haul.packages().contains(peer.peer().root())) {
      findings.add(
          Finding.note(
                  DiagnosticId.OPTIONAL_PEER_LEFT_OUT,
                  "it can use "
                      + peer.peer().name()
                      + ", which is installed for development and doesn't ship",
                  "If the app needs it, add it to \"dependencies\".")
              .at(tree.shown(peer.site().home())));
    } else if (doubt instanceof Doubt.UnlessShipped unless
        && !haul.shipped().contains(unless.entry())) {
      findings.add(unless.finding());
    }
  }

  private void barred(Site site, DiskEntry entry, Bar bar) {
    // Code looks for .git to learn whether it runs from a checkout.
    if (site.reference().guarded() && (bar == Bar.IGNORED || bar == Bar.HOUSEKEEPING)) {
      return;
    }
    if (bar == Bar.IGNORED) {
      leftOut(site, entry, bar.clause, "Take it out of \"ignore\", or wrap this in a try.");
    } else if (!haul.shipped().contains(entry)) {
      leftOut(site, entry, bar.clause, tree.adviceToShip("assets", entry));
    }
  }

  /** Where rule 3 doesn't apply, nothing ships the scripts that {@code './' + name} may load. */
  private void siblings(Site site) {
    if (!site.warns() || site.reference().guarded() || haul.listedFolders().contains(site.home())) {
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

  private void notFound(Site site, String why) {
    String specifier = site.reference().text();
    boolean relative = Resolver.isRelative(specifier);
    if (!relative && haul.hooked()) {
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
        tree.project().standsAlone() ? haul.app().needs().keySet() : Set.<String>of()) {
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
    return !haul.shipped().contains(entry) && !tree.isIgnored(entry);
  }

  private void leftOut(Site site, DiskEntry entry, String clause, String fix) {
    if (site.warns() && reported.add(List.of(site.script(), entry))) {
      String cause = "it names " + tree.shown(entry) + ", which is left out since " + clause;
      findings.add(site.warning(tree, DiagnosticId.LEFT_OUT, cause, fix));
    }
  }
}
