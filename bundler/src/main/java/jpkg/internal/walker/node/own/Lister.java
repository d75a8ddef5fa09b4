package jpkg.internal.walker.node.own;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.walker.node.common.Background;
import jpkg.internal.walker.node.common.CallSite;
import jpkg.internal.walker.node.common.Certainty;
import jpkg.internal.walker.node.common.EntryPoints;
import jpkg.internal.walker.node.common.FileKinds;
import jpkg.internal.walker.node.common.Lead;
import jpkg.internal.walker.node.common.NodePackage;
import jpkg.internal.walker.node.common.PendingReason;
import jpkg.internal.walker.node.common.SourceTree;
import org.jspecify.annotations.Nullable;

/** Makes the listings of one walk, and keeps the ignore rules that they have read. */
final class Lister {
  private final SourceTree tree;
  private final Exclusions exclusions;
  private final Background background;
  private final Consumer<Finding> errors;
  private final Map<DiskEntry, OwnRules> rules = new HashMap<>();

  Lister(SourceTree tree, Exclusions exclusions, Background background, Consumer<Finding> errors) {
    this.tree = tree;
    this.exclusions = exclusions;
    this.background = background;
    this.errors = errors;
  }

  Listing listing(
      DiskEntry home,
      PendingReason why,
      Listing.Filter filter,
      Function<DiskEntry, List<Lead>> onFile) {
    return new Listing(tree, exclusions, background, home, why, filter, onFile);
  }

  /** A listed script may be loaded by a computed name. */
  static List<Lead> spare(DiskEntry file) {
    return FileKinds.isScript(file.name()) || FileKinds.isJsx(file.name())
        ? List.of(new Lead.Visit(file, Certainty.SPARE))
        : List.of();
  }

  /** The scripts through which a package of own code is entered. */
  List<DiskEntry> entriesOf(NodePackage own) {
    if (own.root() == tree.folder()) {
      // A framework's output has its own rules, and a server's entry may be an installed command.
      return tree.entries().stream()
          .filter(
              entry ->
                  tree.isOwn(entry)
                      && !tree.isFrameworkOutput(entry)
                      && tree.folder().contains(entry))
          .toList();
    }
    return EntryPoints.of(own, tree.manifests());
  }

  OwnRules rulesOf(CallSite site) {
    return rulesOf(site.home(), site.owner());
  }

  OwnRules rulesOf(DiskEntry home, @Nullable NodePackage owner) {
    return rules.computeIfAbsent(
        home,
        unused -> {
          var entries = new ArrayList<DiskEntry>();
          if (owner != null) {
            entries.addAll(entriesOf(owner));
            // A command in bin/ often leads to a "main" in an ignored dist/.
            entries.addAll(
                home == tree.folder() ? EntryPoints.main(owner, tree.manifests()) : List.of());
          }
          return new OwnRules(home, entries, tree, errors);
        });
  }

  /** A filter that takes what the ignore files leave, and no node_modules. */
  Listing.Filter unignored(OwnRules ignored) {
    return new Listing.Filter() {
      @Override
      public boolean accepts(DiskEntry entry, String path) {
        if (entry.name().equals(Resolver.NODE_MODULES)) {
          return false;
        }
        boolean excluded = ignored.excludes(entry);
        if (excluded) {
          exclusions.noteIgnored(entry);
        }
        return !excluded;
      }

      @Override
      public boolean followsInnerLinks() {
        return false;
      }

      @Override
      public boolean hides(DiskEntry target) {
        return tree.isOwn(target) && ignored.hides(target);
      }
    };
  }
}
