package jpkg.internal.walker.node.own;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.walker.node.common.SourceTree;

/** What the ignore files keep out of one package of own code. */
final class OwnRules {
  private final DiskEntry root;
  private final List<IgnoreFiles> ignoreFiles;

  /** Ignored folders that hold an entry: they are a build's result, and ship whole. */
  private final Set<DiskEntry> generated = new HashSet<>();

  private Predicate<DiskEntry> dataInOutput = entry -> false;

  OwnRules(DiskEntry root, List<DiskEntry> entries, SourceTree tree, Consumer<Finding> errors) {
    this.root = root;
    ignoreFiles =
        List.of(
            new IgnoreFiles(IgnoreFiles.GIT, repositoryOf(root, tree.manifests()), tree, errors),
            new IgnoreFiles(IgnoreFiles.NPM, root, tree, errors));
    ignoreFiles.get(0).liftRuleOnAllOf(root);
    for (DiskEntry entry : entries) {
      for (IgnoreFiles files : ignoreFiles) {
        spare(entry, files);
      }
    }
  }

  private void spare(DiskEntry entry, IgnoreFiles files) {
    boolean isGenerated = false;
    for (DiskEntry above = entry.folder();
        above != root && root.contains(above);
        above = above.folder()) {
      if (files.excludesAllOf(above)) {
        generated.add(above);
        isGenerated = true;
      }
    }
    // Lifting a rule such as * would ship all that the repository ignores.
    if (!isGenerated && !files.excludesAllOf(entry.folder())) {
      files.liftRulesOn(entry);
    }
  }

  /** A running script that looks around its ignored folder shows that to be a build's result. */
  void spareFolderOfBoth(DiskEntry script, DiskEntry named) {
    for (DiskEntry above = named; above != root && root.contains(above); above = above.folder()) {
      for (IgnoreFiles files : ignoreFiles) {
        if (above.contains(script) && files.excludesAllOf(above)) {
          generated.add(above);
        }
      }
    }
  }

  /** The root of the repository or, in a copy without one, of the workspace. */
  static DiskEntry repositoryOf(DiskEntry root, Manifests manifests) {
    DiskEntry workspace = root;
    for (DiskEntry above = root;
        above != null && !above.name().equals(Resolver.NODE_MODULES);
        above = above.parent()) {
      if (above.child(".git") != null) {
        return above;
      }
      PackageJson manifest = manifests.soundIn(above);
      if (above.child("pnpm-workspace.yaml") != null
          || (manifest != null && manifest.json().has("workspaces"))) {
        workspace = above;
      }
    }
    return workspace;
  }

  /** Whether the entry is kept out, given that its folder isn't. */
  boolean excludes(DiskEntry entry) {
    for (DiskEntry folder : generated) {
      if (folder.contains(entry)) {
        return folder != entry && dataInOutput.test(entry);
      }
    }
    return hasRuleOn(entry);
  }

  /** Whether a rule matches the entry itself, be it build output or not. */
  boolean hasRuleOn(DiskEntry entry) {
    return ignoreFiles.get(0).excludes(entry) || ignoreFiles.get(1).excludes(entry);
  }

  boolean wouldExcludeFolder(DiskEntry parent, String name) {
    return ignoreFiles.get(0).wouldExcludeFolder(parent, name);
  }

  void spareOutput(DiskEntry output) {
    generated.add(output);
  }

  /** A server's build output may hold what it wrote while its developer ran it. */
  void keepOutOfOutput(Predicate<DiskEntry> isData) {
    dataInOutput = isData;
  }

  Set<DiskEntry> generated() {
    return Set.copyOf(generated);
  }

  /** Whether the entry is kept out, or a folder on the way to it. */
  boolean hides(DiskEntry entry) {
    for (DiskEntry above = entry;
        !above.contains(root) && above.parent() != null;
        above = above.folder()) {
      if (excludes(above)) {
        return true;
      }
    }
    return false;
  }
}
