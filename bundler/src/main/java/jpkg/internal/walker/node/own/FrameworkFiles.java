package jpkg.internal.walker.node.own;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import jpkg.internal.model.Reason.Rule;
import jpkg.internal.model.node.FrameworkOutput;
import jpkg.internal.model.node.Server;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.vfs.SlashPaths;
import jpkg.internal.walker.node.common.Certainty;
import jpkg.internal.walker.node.common.FileKinds;
import jpkg.internal.walker.node.common.Lead;
import jpkg.internal.walker.node.common.NodePackage;
import jpkg.internal.walker.node.common.PendingReason;
import jpkg.internal.walker.node.common.SourceTree;

/** Ships a framework's production output, whatever the ignore files say. */
final class FrameworkFiles {
  private final SourceTree tree;
  private final Server server;
  private final FrameworkOutput built;
  private final Lister lister;
  private final OwnRules rules;
  private final ServerData data;
  private final PendingReason why;

  FrameworkFiles(
      SourceTree tree,
      Server server,
      FrameworkOutput built,
      Lister lister,
      OwnRules rules,
      ServerData data) {
    this.tree = tree;
    this.server = server;
    this.built = built;
    this.lister = lister;
    this.rules = rules;
    this.data = data;
    why = new PendingReason(Rule.GRAPH, tree.entry(), 0, "its framework's output");
  }

  List<DiskEntry> folders() {
    return tree.existing(List.of(built.folder()));
  }

  boolean holds(DiskEntry entry) {
    return built.holds(entry.path());
  }

  boolean overlaps(DiskEntry entry) {
    return holds(entry) || built.folder().startsWith(entry.path());
  }

  List<Lead> leads() {
    var leads = new ArrayList<Lead>();
    var roots =
        new ArrayList<>(
            List.of(
                server.movesIntoCopy() ? Objects.requireNonNull(built.traced()) : built.folder()));
    roots.addAll(built.placed().keySet());
    for (DiskEntry root : tree.existing(roots)) {
      boolean tracked = !holds(root) && !rules.hides(root);
      Listing.Filter filter = tracked ? lister.unignored(rules) : everything(leads);
      leads.addAll(lister.listing(tree.folder(), why, filter, this::visit).folder(root, ""));
    }
    for (DiskEntry file : tree.existing(built.loaded())) {
      if (file.isFile()) {
        leads.add(new Lead.Ship(file, why));
        leads.add(new Lead.Visit(file, Certainty.GRAPH));
      }
    }
    return leads;
  }

  private Listing.Filter everything(List<Lead> leads) {
    return (entry, path) -> {
      DiskEntry target = entry.isLink() && entry.isPackagePlace() ? entry.follow() : null;
      if (target != null && !holds(target)) {
        // Bundlers link to the installed packages that they leave out.
        leads.add(
            new Lead.NeededPackage(
                target,
                List.of(entry),
                new PendingReason(Rule.DEPENDENCY, tree.entry(), 0, entry.name())));
        return false;
      }
      return !built.omitted().contains(entry.path()) && !(tree.isOwn(entry) && isData(entry));
    };
  }

  /** Tracing copies whatever the code reads, the developer's own database too. */
  private boolean isData(DiskEntry entry) {
    Path path = entry.path();
    if (!server.movesIntoCopy() || path.startsWith(built.folder())) {
      return data.liesInOutput(entry);
    }
    DiskEntry original = tree.folder().find(SlashPaths.relative(server.checkout(), path));
    return original != null && rules.hides(original) && data.isNamedSo(original);
  }

  private List<Lead> visit(DiskEntry file) {
    return FileKinds.isScript(file.name())
            && built.loaded().stream().anyMatch(file.path()::startsWith)
        ? List.of(new Lead.Visit(file, Certainty.GRAPH))
        : List.of();
  }

  /** The app's dependencies that the output has in a string, and so may load by a computed name. */
  List<Lead> dependenciesAmong(Set<String> words, NodePackage app) {
    DiskEntry manifest = Manifests.fileIn(app.root());
    if (built.traced() != null || manifest == null) {
      return List.of();
    }
    var leads = new ArrayList<Lead>();
    var names = new LinkedHashSet<>(app.needs().keySet());
    names.addAll(built.packages());
    for (String name : names) {
      var links = new ArrayList<DiskEntry>();
      DiskEntry root = Resolver.findPackage(app.root(), name, links);
      if (root != null
          && (built.packages().contains(name) || (words.contains(name) && !isTool(name, root)))) {
        leads.add(
            new Lead.NeededPackage(
                root, links, new PendingReason(Rule.DEPENDENCY, manifest, 0, name)));
      }
    }
    return leads;
  }

  private boolean isTool(String name, DiskEntry root) {
    PackageJson manifest = tree.manifests().soundIn(root);
    return built.tools().contains(name)
        || (manifest != null
            && NodePackage.needsOf(manifest).keySet().stream().anyMatch(built.tools()::contains));
  }
}
