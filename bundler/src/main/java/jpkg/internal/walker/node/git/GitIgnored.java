package jpkg.internal.walker.node.git;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.walker.node.common.Names;
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.common.Walk;
import org.jspecify.annotations.Nullable;

/** The first rule: git says what is ignored. Only own code ever is. */
public final class GitIgnored {
  private final Walk walk;
  private final SourceTree tree;
  private final Git git;
  private final DiskEntry repository;
  private final Map<DiskEntry, IgnoreScope> scopes = new HashMap<>();
  private final Set<DiskEntry> packages = new HashSet<>();

  public GitIgnored(Walk walk, Git git) {
    this.walk = walk;
    this.git = git;
    tree = walk.tree;
    repository = tree.repositoryOf(tree.folder());
    notePackage(tree.folder());
  }

  /** A package that the app uses keeps its files, even in a folder that is ignored as a whole. */
  public void notePackage(DiskEntry root) {
    if (tree.isOwn(root) && packages.add(root)) {
      scopeAt(root);
    }
  }

  public boolean includes(DiskEntry entry) {
    IgnoreScope scope = scopeOf(entry);
    return scope != null
        && (scope.includes(entry) || (!packages.contains(scope.root) && includes(scope.root)));
  }

  /** Whether it has no tracked file, but for those that keep a folder in git. */
  public boolean includesAllOf(DiskEntry folder) {
    return includes(folder)
        || (folder.children().stream()
                .allMatch(child -> Names.PLACEHOLDER.has(child) || includes(child))
            && folder.children().stream().anyMatch(this::includes));
  }

  /** Whether a rule matches the folder itself, or one that it lies in. */
  public boolean hasRuleOn(DiskEntry folder) {
    IgnoreScope scope = scopeOf(folder);
    return scope != null && scope.hasRuleOnTheWay(folder);
  }

  /**
   * Whether a folder is ignored by its own name, and not just for what it holds. Where the
   * project's rules don't explain that, the user's global ones have.
   */
  public boolean isClosed(DiskEntry folder) {
    return includes(folder)
        && (hasRuleOn(folder)
            || folder.children().stream()
                .anyMatch(child -> !hasRuleOn(child) && (!child.isFolder() || isClosed(child))));
  }

  public boolean wouldIncludeFolder(DiskEntry parent, String name) {
    IgnoreScope scope = scopes.containsKey(parent) ? scopes.get(parent) : scopeOf(parent);
    return scope != null && scope.rules.excludes(parent, name, true);
  }

  public Set<DiskEntry> packages() {
    return packages;
  }

  private @Nullable IgnoreScope scopeOf(DiskEntry entry) {
    if (!tree.isOwn(entry) || entry.contains(tree.folder())) {
      return null;
    }
    for (DiskEntry above = entry.parent(); above != null; above = above.parent()) {
      if (scopes.containsKey(above) || above == repository || above.child(".git") != null) {
        return scopeAt(above);
      }
    }
    return null;
  }

  private IgnoreScope scopeAt(DiskEntry root) {
    return scopes.computeIfAbsent(root, unused -> new IgnoreScope(root, git, walk));
  }
}
