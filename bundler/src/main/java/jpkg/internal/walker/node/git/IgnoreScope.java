package jpkg.internal.walker.node.git;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.FutureTask;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.walker.node.common.Background;
import jpkg.internal.walker.node.common.Walk;
import org.jspecify.annotations.Nullable;

/**
 * What is ignored below one package or repository: as git says or, failing that, the ignore files.
 */
final class IgnoreScope {
  final DiskEntry root;
  final IgnoreFiles rules;
  private final Walk walk;
  private final Map<DiskEntry, Boolean> known = new HashMap<>();
  private @Nullable FutureTask<@Nullable Set<String>> asking;
  private @Nullable Set<String> unignored;
  private final Map<String, String> byFoldedPath = new HashMap<>();

  IgnoreScope(DiskEntry root, Git git, Walk walk) {
    this.root = root;
    this.walk = walk;
    DiskEntry repository = walk.tree.repositoryOf(root);
    rules = new IgnoreFiles(IgnoreFiles.GIT, repository, walk);
    rules.liftRuleOnAllOf(root);
    DiskEntry store = repository.find(".git");
    if (store != null && (store.isFile() || store.child("objects") != null)) {
      asking = new FutureTask<>(() -> git.unignoredIn(root.path()));
      walk.background.offer(asking);
    }
  }

  /** A folder is ignored if a rule says so, or if all that it holds is. */
  boolean includes(DiskEntry entry) {
    Boolean ignored = known.get(entry);
    if (ignored == null) {
      // Git passes over an ignore file that isn't UTF-8, and reading it here reports that.
      rules.readIn(entry.folder());
      Set<String> listed = entry.kind() == DiskEntry.Kind.UNREADABLE ? null : unignored();
      if (listed != null && isAmong(listed, entry)) {
        ignored = false;
      } else {
        ignored =
            hasRuleOnTheWay(entry) || (entry.isFolder() ? holdsOnlyIgnored(entry) : listed != null);
      }
      known.put(entry, ignored);
    }
    return ignored;
  }

  boolean hasRuleOnTheWay(DiskEntry entry) {
    return entry != root && (rules.excludes(entry) || hasRuleOnTheWay(entry.folder()));
  }

  private boolean holdsOnlyIgnored(DiskEntry folder) {
    List<DiskEntry> children = folder.children();
    return !children.isEmpty()
        && children.stream()
            .allMatch(child -> child.name().equals(Resolver.NODE_MODULES) || includes(child));
  }

  /** On macOS and Windows, git may know a file by another letter case or form of its accents. */
  private boolean isAmong(Set<String> listed, DiskEntry entry) {
    String path = root.pathTo(entry);
    if (listed.contains(path)) {
      return true;
    }
    if (byFoldedPath.isEmpty()) {
      listed.forEach(each -> byFoldedPath.put(folded(each), each));
    }
    String other = byFoldedPath.get(folded(path));
    return other != null && root.find(other, new ArrayList<>(), true) == entry;
  }

  private static String folded(String path) {
    boolean isAscii = path.chars().allMatch(c -> c < 0x80);
    return (isAscii ? path : Normalizer.normalize(path, Normalizer.Form.NFC))
        .toLowerCase(Locale.ROOT);
  }

  private @Nullable Set<String> unignored() {
    if (asking != null) {
      Set<String> listed = Background.await(asking);
      asking = null;
      if (listed == null) {
        walk.report(
            Finding.note(
                DiagnosticId.GIT_FAILED,
                "git couldn't list this checkout's files, so the .gitignore files alone say what is ignored",
                "See what git ls-files says here, or install git."));
      } else if (Manifests.fileIn(root) == null
          ? !listed.isEmpty()
          : listed.contains(PackageJson.FILE_NAME)) {
        // A repository that ignores the whole package has nothing to say of its files.
        unignored = listed;
      }
    }
    return unignored;
  }
}
