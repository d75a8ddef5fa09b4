package jpkg.internal.walker.node.own;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.scan.PathAction;
import jpkg.internal.scan.PathUse;
import jpkg.internal.scan.Script;
import jpkg.internal.walker.node.common.Certainty;
import jpkg.internal.walker.node.common.Names;
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.common.Walk;
import org.jspecify.annotations.Nullable;

/** Where the paths in the app's own scripts lead in its checkout, and what it does there. */
public final class AppPaths {
  /**
   * A use of something on the disk.
   *
   * @param entry what the path leads to or, if that is absent, the last folder on the way
   * @param absent the name that this folder lacks
   * @param prefix if the rest of the path is computed, how the name in the folder starts
   * @param isGuess whether its base is unknown, and only may be this one
   */
  public record Use(
      PathAction action,
      DiskEntry script,
      int line,
      DiskEntry entry,
      @Nullable String absent,
      @Nullable String prefix,
      boolean isGuess) {
    /** Whether the path is that of this entry, or of a folder above it. */
    public boolean covers(DiskEntry other) {
      return absent == null
          && entry.contains(other)
          && (prefix == null || entry == other || entry.pathTo(other).startsWith(prefix));
    }

    /** The script's own folder, and those above it, are only bases for other paths. */
    public boolean isOfABase() {
      return entry.contains(script) && (prefix == null || prefix.isEmpty());
    }
  }

  private final Walk walk;
  private final SourceTree tree;
  private final Set<DiskEntry> workingFolders;
  private final Set<DiskEntry> done = new HashSet<>();
  private final Map<String, Map.Entry<DiskEntry, PathUse>> shared = new HashMap<>();
  private final List<Use> uses = new ArrayList<>();
  private final List<Use> writes = new ArrayList<>();
  private final Set<DiskEntry> filled = new HashSet<>();

  AppPaths(Walk walk) {
    this.walk = walk;
    tree = walk.tree;
    workingFolders = tree.workingFolders();
  }

  /** Takes in the scripts that have been read since the last time. */
  void update() {
    var fresh = new LinkedHashMap<>(walk.sources.own());
    fresh.keySet().removeIf(script -> done.contains(script) || !isOfTheApp(script));
    done.addAll(fresh.keySet());
    fresh.forEach(
        (script, read) ->
            read.sharedPaths()
                .forEach((name, path) -> shared.putIfAbsent(name, Map.entry(script, path))));
    for (Map.Entry<DiskEntry, Script> script : fresh.entrySet()) {
      boolean isBundled = tree.isFrameworkOutput(script.getKey());
      for (PathUse use : script.getValue().paths()) {
        locate(script.getKey(), isBundled, use);
      }
    }
  }

  public List<Use> uses() {
    return uses;
  }

  /** The uses that write, make or store something below a base. */
  public List<Use> writes() {
    return writes;
  }

  /**
   * Whether the app puts files of its own into the folder, as a command may when it is run here.
   */
  boolean fills(DiskEntry folder) {
    return filled.contains(folder);
  }

  /** Whether a script may run as a part of the app, and doesn't only build or test it. */
  public boolean isOfTheApp(DiskEntry script) {
    return walk.levelOf(script) != Certainty.SPARE
        || (!isTool(script) && Manifests.scopeOf(script.folder()) != script.folder());
  }

  /** Whether its name or its folder's says so, or one of the project's scripts runs it. */
  boolean isTool(DiskEntry script) {
    PackageJson manifest = tree.project().manifest();
    String stem = script.name().replaceFirst("\\.\\w+$", ".");
    return Stream.of(tree.shown(script).split("/", -1))
            .anyMatch(name -> !name.equals("..") && Names.TOOL.has(name))
        || (manifest != null
            && !stem.equals("index.")
            && manifest.table("scripts").values().stream()
                .anyMatch(line -> line.contains("/" + stem) || line.contains(" " + stem)));
  }

  private void locate(DiskEntry script, boolean isBundled, PathUse named) {
    Map.Entry<DiskEntry, PathUse> holder = shared.get(named.base());
    boolean isNamed =
        !named.base().equals(PathUse.SCRIPT_FOLDER) && !named.base().equals(PathUse.WORKING_FOLDER);
    PathUse use = isNamed && holder != null ? named.from(holder.getValue()) : named;
    DiskEntry folder = (isNamed && holder != null ? holder.getKey() : script).folder();
    if (use.base().equals(PathUse.WORKING_FOLDER)) {
      for (DiskEntry working : workingFolders) {
        note(script, use, working, tree.isServer(), false);
      }
    } else if (isBundled) {
      // A framework's bundles are full of its own paths.
      return;
    } else if (use.base().equals(PathUse.SCRIPT_FOLDER)) {
      note(script, use, folder, true, false);
    } else if (tree.isServer()) {
      note(script, use, folder, true, true);
      workingFolders.forEach(working -> note(script, use, working, true, true));
    }
  }

  /** {@code isItsOwn} is false for a command's working folder, which is its user's. */
  private void note(
      DiskEntry script, PathUse use, DiskEntry base, boolean isItsOwn, boolean isGuess) {
    DiskEntry entry = base;
    String absent = null;
    for (String name : use.path().split("/", -1)) {
      DiskEntry next = entry.find(name);
      if (next == null) {
        absent = name;
        break;
      }
      entry = next;
    }
    boolean isDatabase =
        use.action() == PathAction.PASS
            && Names.DATABASE.has(absent != null ? absent : entry.name());
    PathAction action = isDatabase ? PathAction.STORE : use.action();
    if (action == PathAction.WRITE
        && !isGuess
        && (!isItsOwn || (absent == null && use.prefix() != null))) {
      filled.add(entry.isFolder() ? entry : entry.folder());
    }
    if (isItsOwn
        && tree.isOwn(entry)
        && (absent == null || entry != base || action == PathAction.READ || action.keepsData())) {
      var found =
          new Use(
              action,
              script,
              use.line(),
              entry,
              absent,
              absent == null ? use.prefix() : null,
              isGuess);
      uses.add(found);
      if (action.keepsData() && !found.isOfABase()) {
        writes.add(found);
      }
    }
  }
}
