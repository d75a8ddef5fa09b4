package jpkg.internal.walker.node;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import jpkg.internal.model.Reason.Rule;
import jpkg.internal.model.node.FrameworkOutput;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.walker.node.common.Certainty;
import jpkg.internal.walker.node.common.FileKinds;
import jpkg.internal.walker.node.common.Names;
import jpkg.internal.walker.node.common.NodePackage;
import jpkg.internal.walker.node.common.PendingReason;
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.common.Walk;
import jpkg.internal.walker.node.own.Listing;
import jpkg.internal.walker.node.own.OwnCode;
import jpkg.internal.walker.node.packages.Dependencies;

/** Ships a framework's production output, and the packages that it names. */
final class FrameworkFiles {
  private final Walk walk;
  private final SourceTree tree;
  private final FrameworkOutput built;
  private final OwnCode own;
  private final Dependencies dependencies;
  private final PendingReason why;

  FrameworkFiles(Walk walk, FrameworkOutput built, OwnCode own, Dependencies dependencies) {
    this.walk = walk;
    this.built = built;
    this.own = own;
    this.dependencies = dependencies;
    tree = walk.tree;
    why = new PendingReason(Rule.GRAPH, tree.entry(), 0, "its framework's output");
  }

  void ship() {
    var roots =
        new ArrayList<>(
            List.of(tree.runsInCopy() ? Objects.requireNonNull(built.traced()) : built.folder()));
    roots.addAll(built.placed().keySet());
    tree.app().children().stream().filter(Names.SERVED::has).forEach(own::declareOutput);
    for (DiskEntry root : tree.existing(roots)) {
      own.declareOutput(root);
      Listing.Filter filter =
          Names.SERVED.has(root) && root.folder() == tree.app()
              ? own.files.published(tree.app(), "")
              : this::accepts;
      own.listings.listing(tree.app(), why, filter, this::visit).ship(root, "", List.of());
    }
    for (DiskEntry file : tree.existing(built.loaded())) {
      if (file.isFile()) {
        walk.selection.add(file, why);
        walk.visit(file, Certainty.GRAPH);
      }
    }
  }

  private boolean accepts(DiskEntry entry, String path) {
    DiskEntry target = entry.isLink() && entry.isPackagePlace() ? entry.follow() : null;
    if (target != null && !built.holds(target.path())) {
      // Bundlers link to the installed packages that they leave out.
      dependencies.need(
          target,
          List.of(entry),
          new PendingReason(Rule.DEPENDENCY, tree.entry(), 0, entry.name()));
      return false;
    }
    return !built.omitted().contains(entry.path());
  }

  private void visit(DiskEntry file) {
    if (FileKinds.isScript(file.name())
        && built.loaded().stream().anyMatch(file.path()::startsWith)) {
      walk.visit(file, Certainty.GRAPH);
    }
  }

  /** The app's dependencies that the output has in a string, and so may load by a computed name. */
  void needNamedPackages(NodePackage app) {
    DiskEntry manifest = Manifests.fileIn(app.root());
    if (built.traced() != null || manifest == null) {
      return;
    }
    var names = new LinkedHashSet<>(app.needs().keySet());
    names.addAll(built.packages());
    for (String name : names) {
      var links = new ArrayList<DiskEntry>();
      DiskEntry root = Resolver.findPackage(app.root(), name, links);
      if (root != null
          && (built.packages().contains(name) || (isInAString(name) && !isTool(name, root)))) {
        dependencies.need(root, links, new PendingReason(Rule.DEPENDENCY, manifest, 0, name));
      }
    }
  }

  private boolean isInAString(String name) {
    return walk.sources.own().entrySet().stream()
        .anyMatch(
            script ->
                script.getValue().strings().contains(name)
                    && walk.levelOf(script.getKey()) != Certainty.SPARE);
  }

  private boolean isTool(String name, DiskEntry root) {
    PackageJson manifest = tree.manifests().soundIn(root);
    return built.tools().contains(name)
        || (manifest != null
            && NodePackage.needsOf(manifest).keySet().stream().anyMatch(built.tools()::contains));
  }
}
