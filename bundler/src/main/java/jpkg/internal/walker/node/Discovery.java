package jpkg.internal.walker.node;

import java.util.List;
import java.util.Objects;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.Reason.Rule;
import jpkg.internal.model.node.NodeApp;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.walker.node.common.Background;
import jpkg.internal.walker.node.common.Certainty;
import jpkg.internal.walker.node.common.Exclusion;
import jpkg.internal.walker.node.common.FileKinds;
import jpkg.internal.walker.node.common.PendingReason;
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.common.Walk;
import jpkg.internal.walker.node.common.Work;
import jpkg.internal.walker.node.graph.Commands;
import jpkg.internal.walker.node.graph.ModuleGraph;
import jpkg.internal.walker.node.graph.NamedFiles;
import jpkg.internal.walker.node.own.OwnCode;
import jpkg.internal.walker.node.packages.Dependencies;
import jpkg.internal.walker.node.packages.Packages;
import jpkg.internal.walker.node.review.FinishedWalk;
import jpkg.internal.walker.node.review.Review;

/** Works through a walk's list, and hands each item to the part that knows about it. */
final class Discovery {
  private final Walk walk;
  private final SourceTree tree;
  private final Packages packages;
  private final OwnCode own;
  private final Dependencies dependencies;
  private final Commands commands;
  private final NamedFiles named;
  private final ModuleGraph graph;
  private final StartFiles start;
  private final List<DiskEntry> built;

  Discovery(SourceTree tree, WalkOptions options, Background background) {
    this.tree = tree;
    walk = new Walk(tree, background);
    packages = new Packages(tree);
    own = new OwnCode(walk, options.git(), options.outputs(), options.withheld());
    dependencies = new Dependencies(walk, packages, own);
    commands = new Commands(walk);
    named = new NamedFiles(walk, packages, own, dependencies, commands);
    graph = new ModuleGraph(walk, packages, own, dependencies, named, commands);
    built = tree.existing(options.built());
    start = new StartFiles(walk, packages, own, dependencies, commands);
  }

  NodeApp run() {
    tree.starts().forEach(this::enter);
    built.forEach(own::declareOutput);
    start.ship();
    while (walk.hasWork()) {
      work(walk.next());
      if (!walk.hasWork()) {
        releaseWaiting();
      }
    }
    commands.link(dependencies.reached());
    walk.selection.settleLinks();
    var finished = new FinishedWalk(walk, packages, own, dependencies, graph.answers());
    Review.of(finished, start.mayHookLoader());
    return new NodeAppBuilder(finished).app(start);
  }

  private void work(Work item) {
    if (item instanceof Work.File file) {
      named.ship(file);
    } else if (item instanceof Work.Script script) {
      graph.read(script);
    } else if (item instanceof Work.Configured configured) {
      own.configured.ship(configured).forEach(this::followConfiguredScript);
    } else if (item instanceof Work.Folder folder) {
      own.folders.ship(folder);
    } else {
      dependencies.ship((Work.Reached) item);
    }
  }

  /**
   * Some decisions need all that is known to ship. Each is taken once those before it add no work.
   */
  private void releaseWaiting() {
    List<Runnable> decisions =
        List.of(
            () -> releaseOutput(false),
            start::shipNamedByStrings,
            dependencies::releaseWaiting,
            () -> releaseOutput(true),
            dependencies::seekUndeclared);
    for (int i = 0; i < decisions.size() && !walk.hasWork(); i++) {
      decisions.get(i).run();
    }
  }

  private void releaseOutput(boolean all) {
    own.releaseOutput(all);
    named.releaseWaiting();
  }

  private void enter(SourceTree.Start step) {
    DiskEntry entry = step.script().file();
    List<DiskEntry> trail = step.script().trail();
    if (own.exclusions.of(entry, true) == Exclusion.IGNORED) {
      throw new Failure(
          Finding.error(
                  DiagnosticId.IGNORED_ENTRY, "\"ignore\" matches the entry", "Narrow the glob.")
              .at(tree.shown(entry)));
    }
    walk.selection.add(entry, new PendingReason(Rule.ENTRY, null, 0, ""));
    walk.selection.addAll(
        trail, new PendingReason(Rule.PACKAGE, entry, 0, "it leads to the entry"));
    // A tool finds itself by name, and its neighbours by path, only from within node_modules.
    walk.selection.widenTo(Objects.requireNonNullElse(tree.host(), tree.folder()));
    dependencies.reach(packages.at(tree.folder()), entry);
    DiskEntry member = Manifests.scopeOf(step.folder());
    if (member != null && tree.folder().contains(member)) {
      dependencies.reach(packages.at(member), entry);
    }
    packages.meetLinked(trail);
    dependencies.reach(packages.ownerOf(entry), entry);
    walk.visit(entry, Certainty.GRAPH);
  }

  private void followConfiguredScript(DiskEntry file) {
    dependencies.reach(packages.ownerOf(file), file);
    if (FileKinds.isScript(file, true)) {
      walk.visit(file, Certainty.NAMED);
    }
  }
}
