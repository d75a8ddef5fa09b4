package jpkg.internal.walker.node;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.Reason.Rule;
import jpkg.internal.model.node.NodeApp;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.scan.Reference.Kind;
import jpkg.internal.walker.node.common.Background;
import jpkg.internal.walker.node.common.CallSite;
import jpkg.internal.walker.node.common.Certainty;
import jpkg.internal.walker.node.common.Exclusion;
import jpkg.internal.walker.node.common.FileKinds;
import jpkg.internal.walker.node.common.InstalledPackage;
import jpkg.internal.walker.node.common.Lead;
import jpkg.internal.walker.node.common.NodePackage;
import jpkg.internal.walker.node.common.PendingReason;
import jpkg.internal.walker.node.common.PossibleWarning;
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.common.Stage;
import jpkg.internal.walker.node.graph.Imports;
import jpkg.internal.walker.node.graph.ModuleGraph;
import jpkg.internal.walker.node.own.OwnCode;
import jpkg.internal.walker.node.packages.Commands;
import jpkg.internal.walker.node.packages.Dependencies;
import jpkg.internal.walker.node.packages.Packages;
import jpkg.internal.walker.node.review.FinishedWalk;
import jpkg.internal.walker.node.review.Review;
import org.jspecify.annotations.Nullable;

/**
 * Follows leads until none is left. It hands each to the part that knows about it, and it alone
 * changes what ships.
 */
final class Discovery {
  private final SourceTree tree;
  private final Background background;
  private final ModuleGraph graph;
  private final Packages packages;
  private final Dependencies dependencies;
  private final OwnCode own;
  private final OutputBounds bounds;
  private final WorkQueue queue = new WorkQueue();
  private final Selection selection;
  private final Set<Finding> findings = new LinkedHashSet<>();
  private final List<PossibleWarning> warnings = new ArrayList<>();

  Discovery(SourceTree tree, WalkOptions options, Background background) {
    this.tree = tree;
    this.background = background;
    graph = new ModuleGraph(tree, background);
    packages = new Packages(tree);
    dependencies = new Dependencies(tree, packages);
    own =
        new OwnCode(
            tree, packages.at(tree.folder()), options.outputs(), options.withheld(), background);
    bounds = new OutputBounds(tree);
    selection = new Selection(tree.entry().folder(), tree.project().dialect().pkgRuntime());
  }

  /** {@code trail} is the way from the project's folder to the entry. */
  NodeApp run(List<DiskEntry> trail) {
    NodePackage app = packages.at(tree.folder());
    enter(app, tree.entry(), trail);
    tree.commands().values().forEach(command -> enter(app, command.file(), command.trail()));
    StartRoots roots = StartRoots.of(tree, app);
    roots
        .files()
        .forEach(root -> follow(dependencies.admit(root.site(), root.file(), root.trail())));
    follow(own.buildOutput());
    queue.run();

    Imports imports = graph.result();
    OwnCode.Verdicts verdicts = own.result();
    Set<DiskEntry> reached = dependencies.result();
    var walk =
        new FinishedWalk(
            app,
            selection.held(),
            reached,
            imports.files(),
            imports.hooked() || roots.mayHookLoader(),
            verdicts.listedFolders(),
            verdicts.secrets(),
            verdicts.assets());
    findings.addAll(verdicts.errors());
    findings.addAll(Review.of(tree, walk, warnings));
    findings.removeIf(bounds::isNoise);
    return new NodeAppBuilder(tree, selection, packages, reached, imports)
        .app(verdicts, roots.preloads(), findings);
  }

  private void enter(NodePackage app, DiskEntry entry, List<DiskEntry> trail) {
    if (own.exclusionOf(entry) == Exclusion.IGNORED) {
      throw new Failure(
          Finding.error(
                  DiagnosticId.IGNORED_ENTRY, "\"ignore\" matches the entry", "Narrow the glob.")
              .at(tree.shown(entry)));
    }
    selection.add(entry, new PendingReason(Rule.ENTRY, null, 0, ""));
    selection.addAll(trail, new PendingReason(Rule.PACKAGE, entry, 0, "it leads to the entry"));
    // A tool finds itself by name, and its neighbours by path, only from within node_modules.
    selection.widenTo(Objects.requireNonNullElse(tree.host(), entry.folder()));
    reach(app, entry);
    packages.meetLinked(trail);
    reach(packages.ownerOf(entry), entry);
    visit(entry, Certainty.GRAPH);
  }

  private void follow(List<Lead> leads) {
    for (Lead lead : leads) {
      if (bounds.allows(lead)) {
        follow(lead);
      }
    }
  }

  private void follow(Lead lead) {
    if (lead instanceof Lead.Ship ship) {
      selection.add(ship.entry(), ship.why());
    } else if (lead instanceof Lead.OfferLink offer) {
      selection.offerLink(offer.link(), offer.why());
    } else if (lead instanceof Lead.Way way) {
      selection.addWay(way);
    } else if (lead instanceof Lead.CommandLink link) {
      selection.addCommand(link);
    } else if (lead instanceof Lead.Visit visit) {
      visit(visit.script(), visit.level());
    } else if (lead instanceof Lead.NamedFile named) {
      if (!named.guess() || !own.hides(named.site(), named.file())) {
        follow(dependencies.admit(named.site(), named.file(), named.trail()));
      }
    } else if (lead instanceof Lead.NamedPath named) {
      follow(leadsOf(named));
    } else if (lead instanceof Lead.Admitted admitted) {
      ship(admitted);
    } else if (lead instanceof Lead.Unwanted unwanted) {
      own.keepOutOfListings(unwanted.file());
    } else if (lead instanceof Lead.ConfiguredScript script) {
      reach(packages.ownerOf(script.file()), script.file());
      if (FileKinds.isScript(script.file(), true)) {
        visit(script.file(), Certainty.NAMED);
      }
    } else if (lead instanceof Lead.Patches patches) {
      follow(graph.patch(patches));
    } else if (lead instanceof Lead.NeededPackage needed) {
      reach(needed);
    } else if (lead instanceof Lead.Declared declared) {
      later(Stage.PACKAGES, () -> dependencies.find(declared));
    } else if (lead instanceof Lead.UnlessForDevelopment review) {
      follow(dependencies.weigh(review));
    } else if (lead instanceof Lead.Report report) {
      findings.add(report.finding());
    } else if (lead instanceof Lead.ForReview review) {
      warnings.add(review.warning());
    } else {
      var deferred = (Lead.Later) lead;
      later(deferred.stage(), deferred.leads());
    }
  }

  private void later(Stage stage, Supplier<List<Lead>> leads) {
    queue.add(stage, () -> follow(leads.get()));
  }

  private List<Lead> leadsOf(Lead.NamedPath named) {
    CallSite site = named.site();
    DiskEntry entry = named.entry();
    if (own.claims(named)) {
      return List.of();
    }
    warnings.add(new PossibleWarning.UsedPath(site, entry));
    // A package that looks around the project, or into the caches of tools, doesn't ship them.
    if (!site.own() && packages.installedOwnerOf(entry) == null) {
      return List.of();
    } else if (entry.isFolder()) {

      return tree.isOwn(entry)
          ? own.folder(named)
          : dependencies.folder(site, entry, named.trail());
    } else if (entry.folder().name().equals(".bin") && !tree.isOwn(entry)) {
      return new Commands(tree.manifests()).one(site, entry);
    }
    boolean guess = site.own() && site.level() == Certainty.SPARE;
    return entry.isFile()
        ? List.of(new Lead.NamedFile(site, entry, named.trail(), guess))
        : List.of();
  }

  private void visit(DiskEntry script, Certainty level) {
    if (selection.holds(script) && graph.enter(script, level)) {
      DiskEntry scope = Manifests.scopeOf(script.folder());
      if (scope != null) {
        shipManifest(scope, new PendingReason(Rule.PACKAGE, script, 0, "its package.json"));
      }
      later(level.stage, () -> graph.follow(script, packages.ownerOf(script), level));
      if (tree.isOwn(script)) {
        later(level.stage, () -> own.stringsOf(script, packages.ownerOf(script), level));
      }
    }
  }

  /** Ships a file that a script names, with the links and manifests on the way to it. */
  private void ship(Lead.Admitted admitted) {
    CallSite site = admitted.site();
    DiskEntry file = admitted.file();
    Exclusion exclusion =
        tree.ignoresALink(admitted.trail())
            ? Exclusion.IGNORED
            : selection.holds(file) ? null : own.barOfNamed(file);
    if (exclusion != null) {
      warnings.add(new PossibleWarning.Excluded(site, file, exclusion));
      // By then "assets" may have shipped it.
      later(
          Stage.DOUBTFUL,
          () ->
              exclusion != Exclusion.IGNORED && selection.holds(file)
                  ? List.of(admitted)
                  : List.of());
      return;
    }
    PendingReason why = site.why();
    selection.add(file, why);
    for (DiskEntry step : admitted.trail()) {
      if (step.isLink() || !tree.isIgnored(step)) {
        selection.add(step, why);
      }
      if (step.name().equals(PackageJson.FILE_NAME)) {
        shipManifest(step.folder(), why);
      }
    }
    selection.passThrough(site.top());
    reach(admitted.owner(), file);
    Kind kind = site.reference().kind();
    if (FileKinds.isJsx(file.name())) {
      visit(file, site.level() == Certainty.GRAPH ? Certainty.NAMED : site.level());
    } else if (FileKinds.isScript(
        file, kind == Kind.REQUIRE || kind == Kind.IMPORT || kind == Kind.RUN)) {
      visit(file, kind == Kind.READ ? Certainty.SPARE : site.level());
    }
  }

  private void reach(Lead.NeededPackage needed) {
    if (!tree.isIgnored(needed.root()) && !tree.ignoresALink(needed.trail())) {
      selection.addAll(needed.trail(), needed.why());
      DiskEntry manifest = shipManifest(needed.root(), needed.why());
      DiskEntry first = manifest != null ? manifest : needed.why().from();
      reach(packages.at(needed.root()), first != null ? first : tree.entry());
    }
  }

  /** Ships a package. {@code first} is the file of it that ships already. */
  private void reach(@Nullable NodePackage reached, DiskEntry first) {
    if (reached == null || !dependencies.enter(reached)) {
      return;
    }
    var why = new PendingReason(Rule.PACKAGE, first, 0, reached.name());
    DiskEntry declarer = Objects.requireNonNullElse(shipManifest(reached.root(), why), first);
    follow(own.configuredFor(reached, declarer));
    if (reached.own()) {
      later(Stage.OWN_FILES, () -> own.filesOf(reached, first));
    } else {
      background.offer(() -> InstalledPackage.entries(reached.root()));
      queue.add(Stage.PACKAGES, () -> shipWhole(reached.root(), why));
    }
    later(Stage.UNDECLARED, () -> dependencies.findUndeclared(reached, why, selection::holds));
    follow(dependencies.follow(reached, declarer));
  }

  private void shipWhole(DiskEntry installed, PendingReason why) {
    for (DiskEntry entry : InstalledPackage.entries(installed)) {
      if (own.exclusionOf(entry) != null) {
        continue;
      }
      if (InstalledPackage.isUnreadable(entry)) {
        findings.add(tree.unreadable(entry));
      } else if (entry.isLink()) {
        selection.offerLink(entry, why);
      } else {
        selection.add(entry, why);
      }
    }
  }

  /** Ships a folder's package.json, and returns it if there is one that ships. */
  private @Nullable DiskEntry shipManifest(DiskEntry folder, PendingReason why) {
    DiskEntry file = Manifests.fileIn(folder);
    if (file != null && !selection.holds(file)) {
      if (own.exclusionOf(file) != null) {
        return null;
      }
      selection.addThrough(file, why);
    }
    return file;
  }
}
