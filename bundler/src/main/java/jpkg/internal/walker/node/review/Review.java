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
import jpkg.internal.scan.Reference;
import jpkg.internal.scan.Script;
import jpkg.internal.scan.Timing;
import jpkg.internal.scan.Unstrippable;
import jpkg.internal.walker.node.common.CallSite;
import jpkg.internal.walker.node.common.Certainty;
import jpkg.internal.walker.node.common.Exclusion;
import jpkg.internal.walker.node.common.FileKinds;
import jpkg.internal.walker.node.common.PossibleWarning;
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.common.Walk;
import jpkg.internal.walker.node.secrets.Secrets;

/** Warns of what stays out, now that it is clear that no rule ships it. */
public final class Review {
  /** With these, Node resolves names by rules that the walk doesn't know. */
  private static final String RESOLVER_FLAGS = "(--experimental-package-map|--conditions|-C)(=.*)?";

  private final FinishedWalk finished;
  private final Walk walk;
  private final SourceTree tree;
  private final boolean hooked;
  private final Set<DiskEntry> essential;
  private final Set<List<DiskEntry>> reported = new HashSet<>();

  private Review(FinishedWalk finished, boolean preloads) {
    this.finished = finished;
    walk = finished.walk();
    tree = walk.tree;
    essential = finished.essentialScripts();
    hooked =
        preloads
            || walk.sources.own().entrySet().stream()
                .anyMatch(
                    script ->
                        script.getValue().hooksLoader()
                            && walk.levelOf(script.getKey()) != Certainty.SPARE);
  }

  /** Reports to the walk. {@code preloads} says whether other code runs before the app's own. */
  public static void of(FinishedWalk finished, boolean preloads) {
    var review = new Review(finished, preloads);
    finished.walk().doubts().forEach(review::settle);
    review.noteDependenciesOfALoneScript();
    review.warnOfTypeScript();
    RelativePaths.review(finished);
    Set<DiskEntry> said = IgnoredReview.of(finished, review.essential);
    review.reported.forEach(pair -> said.add(pair.get(1)));
    SecretsReview.of(finished, said);
  }

  private void settle(PossibleWarning doubt) {
    if (doubt instanceof PossibleWarning.Excluded excluded) {
      excluded(excluded.site(), excluded.entry(), excluded.exclusion());
    } else if (doubt instanceof PossibleWarning.Unlisted unlisted
        && finished.misses(unlisted.folder())) {
      leftOut(
          unlisted.site(),
          unlisted.folder(),
          unlisted.clause(),
          tree.adviceToShip("assets", unlisted.folder()));
    } else if (doubt instanceof PossibleWarning.UsedPath used
        && tree.project().dialect().pkgRuntime()) {
      new AddonPaths(tree, finished).review(used.site(), used.entry());
    } else if (doubt instanceof PossibleWarning.Siblings siblings) {
      siblings(siblings.site());
    } else if (doubt instanceof PossibleWarning.NotFound notFound) {
      notFound(notFound.site(), notFound.why());
    } else if (doubt instanceof PossibleWarning.Peer peer
        && !finished.dependencies().hasReached(peer.peer().root())) {
      String cause =
          "it can use "
              + peer.peer().name()
              + ", which is installed for development and doesn't ship";
      String fix = "If the app needs it, add it to \"dependencies\".";
      walk.report(
          Finding.note(DiagnosticId.OPTIONAL_PEER_LEFT_OUT, cause, fix)
              .at(tree.shown(peer.site().home()))
              .namingPackage(peer.peer().name()));
    } else if (doubt instanceof PossibleWarning.UnlessShipped unless
        && !finished.ships(unless.entry())) {
      walk.report(unless.finding());
    }
  }

  private void excluded(CallSite site, DiskEntry entry, Exclusion exclusion) {
    // Code looks for .git to learn whether it runs from a checkout.
    boolean isOptional =
        site.reference().guarded()
            && (exclusion == Exclusion.IGNORED || exclusion == Exclusion.HOUSEKEEPING);
    if (isOptional
        || finished.own().ignored.git.includes(entry)
        || (tree.isServer() && Secrets.isEnvFile(entry.name()))) {
      return;
    }
    if (exclusion == Exclusion.IGNORED) {
      leftOut(site, entry, exclusion.clause, "Take it out of \"ignore\", or wrap this in a try.");
    } else if (!finished.ships(entry)) {
      leftOut(site, entry, exclusion.clause, tree.adviceToShip("assets", entry));
    }
  }

  /** Where only named files ship, nothing ships the scripts that {@code './' + name} may load. */
  private void siblings(CallSite site) {
    if (!site.warns()
        || site.reference().guarded()
        || finished.own().files.hasListed(site.home())) {
      return;
    }
    for (DiskEntry sibling : site.home().children()) {
      if (sibling.isFile() && FileKinds.isScript(sibling.name()) && finished.misses(sibling)) {
        String cause =
            "the name is computed, and files that it may mean are left out, such as "
                + tree.shown(sibling);
        walk.report(
            site.warning(
                    tree,
                    DiagnosticId.COMPUTED_IMPORT,
                    cause,
                    tree.adviceToShip("scripts", sibling))
                .naming(tree.shown(sibling)));
        return;
      }
    }
  }

  /** What is loaded only under a condition fails in the same way under Node, if it ever is. */
  private void notFound(CallSite site, String why) {
    Reference reference = site.reference();
    String specifier = reference.text();
    boolean relative = Resolver.isRelative(specifier);
    if (!relative && (hooked || hasFlag(RESOLVER_FLAGS))) {
      return;
    }
    DiskEntry link = relative ? site.folder().findLoop(specifier) : null;
    String cause =
        "'"
            + specifier
            + "' can't be resolved: "
            + (link == null ? why : "the symbolic link " + tree.shown(link) + " loops");
    String fix =
        (relative ? "Mend the path" : "Install it or mend the name")
            + ", or wrap it in a try if the app can do without it.";
    // An own file that a function loads is most often one that has yet to be built.
    boolean surelyFails =
        relative
            ? reference.timing() != Timing.CONDITIONAL
            : reference.isEssential() && essential.contains(site.script());
    Finding finding =
        surelyFails
            ? Finding.warning(DiagnosticId.UNRESOLVED_IMPORT, cause, fix)
            : Finding.note(DiagnosticId.UNRESOLVED_IMPORT, cause, fix);
    Finding named =
        relative
            ? finding.naming(site.pathOf(specifier))
            : finding.namingPackage(Resolver.packageName(specifier));
    walk.report(named.at(tree.shown(site.script()), reference.line()));
  }

  private void warnOfTypeScript() {
    if (hooked || !tree.isOwn(tree.entry())) {
      return;
    }
    boolean transforms = hasFlag("--experimental-transform-types");
    boolean entryIsTyped = FileKinds.isTypeScript(tree.entry().name());
    for (DiskEntry file : finished.graph().keySet()) {
      Script script = walk.sources.own().get(file);
      Unstrippable found = script == null ? null : script.unstrippable();
      if (found != null
          && (!transforms || found.isDecorator())
          && (entryIsTyped || !loadsACompiler())) {
        walk.report(
            Finding.warning(
                    DiagnosticId.UNSTRIPPABLE_TYPESCRIPT,
                    "it has "
                        + found.what()
                        + ", and Node runs TypeScript only by stripping its types",
                    "Compile it first, and package the result. Or bring a loader, as with --options import=tsx.")
                .at(tree.shown(file), found.line()));
      }
    }
  }

  /** As an entry does that starts with {@code require('tsx/cjs')}. */
  private boolean loadsACompiler() {
    return finished.graph().values().stream()
        .flatMap(List::stream)
        .anyMatch(
            answer ->
                answer
                    .reference()
                    .text()
                    .matches(
                        "(tsx|ts-node|jiti|sucrase|@swc-node|esbuild-register)(/.*)?|.*/register"));
  }

  private boolean hasFlag(String pattern) {
    return tree.project().steps().stream()
        .flatMap(step -> step.nodeFlags().stream())
        .anyMatch(flag -> flag.matches(pattern));
  }

  private void noteDependenciesOfALoneScript() {
    if (!tree.project().standsAlone()) {
      return;
    }
    for (String name : finished.packages().at(tree.folder()).needs().keySet()) {
      DiskEntry root = Resolver.findPackage(tree.folder(), name, new ArrayList<>());
      if (root != null && finished.misses(root)) {
        String cause =
            "as in pkg, a script as the input doesn't bring the dependencies that no code names, such as "
                + name;
        walk.report(
            Finding.note(
                    DiagnosticId.UNREAD_CONFIG, cause, "Add --config package.json to ship them.")
                .at(PackageJson.FILE_NAME));
        return;
      }
    }
  }

  private void leftOut(CallSite site, DiskEntry entry, String clause, String fix) {
    if (site.warns() && reported.add(List.of(site.script(), entry))) {
      String cause = "it names " + tree.shown(entry) + ", which is left out since " + clause;
      walk.report(site.warning(tree, DiagnosticId.LEFT_OUT, cause, fix).naming(tree.shown(entry)));
    }
  }
}
