package jpkg.internal.walker.node.own;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.glob.Glob;
import jpkg.internal.glob.GlobList;
import jpkg.internal.model.Reason.Rule;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.walker.node.common.Bodies;
import jpkg.internal.walker.node.common.Exclusion;
import jpkg.internal.walker.node.common.PendingReason;
import jpkg.internal.walker.node.common.PossibleWarning;
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.common.Walk;

/** Lists a tree of own code or of configured files, and decides on the links in it. */
public final class Listing {
  /** What a listing takes. Paths are as seen through links. */
  public interface Filter {
    /** Whether to ship a file, or to look into a folder. */
    boolean accepts(DiskEntry entry, String path);

    /** Whether it is taken even if git ignores it. */
    default boolean overrulesGit(DiskEntry entry, String path) {
      return false;
    }

    /** Whether a link to another place in the package brings that place along. */
    default boolean followsInnerLinks() {
      return true;
    }

    default boolean keepsEmpty(String path) {
      return true;
    }

    /** Hears of an entry that is accepted, yet stays out. */
    default void barred(DiskEntry entry, Exclusion exclusion) {}
  }

  /**
   * What all listings of a walk share. {@code made} has those that may have to be taken up again.
   */
  public record Context(
      Walk walk, Exclusions exclusions, IgnoredFiles ignored, List<Listing> made) {
    /** {@code home} is the folder of the package, which absolute links may not leave. */
    public Listing listing(
        DiskEntry home, PendingReason why, Filter filter, Consumer<DiskEntry> onFile) {
      var listing = new Listing(this, home, why, filter, onFile);
      made.add(listing);
      return listing;
    }
  }

  private final Walk walk;
  private final SourceTree tree;
  private final Exclusions exclusions;
  private final IgnoredFiles ignored;
  private final DiskEntry home;
  private final PendingReason why;
  private final Filter filter;
  private final Consumer<DiskEntry> onFile;
  private final Set<DiskEntry> linkedFolders = new HashSet<>();

  /** What git ignores and has been held back, with the path by which the filter knows it. */
  private final Map<DiskEntry, String> waiting = new LinkedHashMap<>();

  /** The links on the way to each start, which ship if anything of it does. */
  private final Map<DiskEntry, List<DiskEntry>> ways = new LinkedHashMap<>();

  private Listing(
      Context context,
      DiskEntry home,
      PendingReason why,
      Filter filter,
      Consumer<DiskEntry> onFile) {
    walk = context.walk();
    tree = walk.tree;
    exclusions = context.exclusions();
    ignored = context.ignored();
    this.home = home;
    this.why = why;
    this.filter = filter;
    this.onFile = onFile;
  }

  /** Ships what one glob of a list matches below {@code home}. */
  void shipMatches(Glob glob, GlobList list) {
    for (String base : glob.bases()) {
      var links = new ArrayList<DiskEntry>();
      DiskEntry start = home.find(base, links, false);
      if (start == null) {
        warnIfMisspelled(glob, base);
      } else if (!list.excludes(base) && filter.accepts(start, base)) {
        ship(start, base, links);
      }
    }
  }

  /** Ships a file or a folder, which the filter knows by {@code path}, and the way to it. */
  public void ship(DiskEntry start, String path, List<DiskEntry> trail) {
    ways.put(start, trail);
    if (start == home) {
      addFolder(start, path);
    } else {
      take(start, path, true);
    }
    addWays();
  }

  /** Ships what has waited, and need no longer. */
  void resume() {
    var earlier = new LinkedHashMap<>(waiting);
    waiting.clear();
    earlier.forEach((entry, path) -> take(entry, path, false));
    addWays();
  }

  private void addWays() {
    ways.forEach(
        (end, trail) -> walk.selection.addAll(walk.selection.holds(end) ? trail : List.of(), why));
  }

  private void warnIfMisspelled(Glob glob, String base) {
    DiskEntry similar = home.find(base, new ArrayList<>(), true);
    if (similar != null && tree.isOwn(home)) {
      warnUnlessShipped(
          similar,
          DiagnosticId.LETTER_CASE,
          "the glob " + glob + " misses it by letter case or accents",
          "Spell the glob as the name is on the disk.");
    }
  }

  private void addFolder(DiskEntry folder, String path) {
    if (!folder.isListable()) {
      walk.report(tree.unreadable(folder));
      return;
    }
    List<DiskEntry> children = folder.children();
    if (children.isEmpty() && filter.keepsEmpty(path) && !exclusions.awaitsOutput(folder)) {
      walk.selection.add(folder, why);
    }
    var accepted = new ArrayList<DiskEntry>();
    String prefix = path.isEmpty() ? "" : path + "/";
    for (DiskEntry child : children) {
      boolean hinted = why.rule() != Rule.CONFIG && exclusions.isKeptOutOfListings(child);
      if (!hinted && filter.accepts(child, prefix + child.name())) {
        accepted.add(child);
        if (child.isFolder() && !ignored.git.includes(child)) {
          walk.background.offer(child::children);
        }
      }
    }
    for (DiskEntry child : accepted) {
      take(child, prefix + child.name(), false);
    }
  }

  /** {@code isNamed} says that no listing has passed the folders above it. */
  private void take(DiskEntry entry, String path, boolean isNamed) {
    if (!filter.overrulesGit(entry, path) && ignored.holdBack(entry)) {
      exclusions.noteIgnored(entry);
      waiting.put(entry, path);
      return;
    }
    Exclusion exclusion = isNamed ? exclusions.ofNamed(entry) : exclusions.of(entry, false);
    if (exclusion != null) {
      filter.barred(entry, exclusion);
    } else if (entry.isFolder()) {
      addFolder(entry, path);
    } else if (entry.isFile()) {
      walk.selection.add(entry, why);
      onFile.accept(entry);
    } else if (entry.isLink()) {
      link(entry, path);
    } else if (entry.kind() == DiskEntry.Kind.UNREADABLE) {
      walk.report(tree.unreadable(entry));
    }
  }

  private void link(DiskEntry link, String path) {
    DiskEntry target = link.follow();
    if (target == null) {
      dangling(link);
      return;
    }
    walk.selection.offerLink(link, why);
    boolean inner = home.contains(target) && tree.isOwn(target);
    if (target.contains(link) || (inner && !filter.followsInnerLinks())) {
      return;
    }
    if (!home.contains(target) && isAbsolute(link) && !tree.repositoryOf(home).contains(target)) {
      warnIfLeftOut(
          link,
          DiagnosticId.OUTSIDE_LINK,
          "this link leads out of the project by an absolute path",
          tree.adviceToShip("assets", link));
    } else if (!target.isFolder() || linkedFolders.add(target)) {
      if (!inner && ignored.git.includes(target)) {
        warnIfLeftOut(
            link,
            DiagnosticId.LEFT_OUT,
            "this link leads to what git ignores",
            tree.adviceToShip("assets", link));
      }
      take(target, path, true);
    }
  }

  private void dangling(DiskEntry link) {
    if (link.loops()) {
      warnIfLeftOut(
          link, DiagnosticId.SYMLINK_LOOP, "this symbolic link is part of a loop", "Remove it.");
    } else if (!isAbsolute(link) && Bodies.danglesInside(link, home)) {
      walk.selection.add(link, why);
    }
  }

  private void warnIfLeftOut(DiskEntry link, DiagnosticId id, String cause, String fix) {
    if (tree.isOwn(link)) {
      warnUnlessShipped(link, id, cause + ", so it is left out", fix);
    }
  }

  private void warnUnlessShipped(DiskEntry entry, DiagnosticId id, String cause, String fix) {
    Finding warning = Finding.warning(id, cause, fix).at(tree.shown(entry));
    walk.doubt(new PossibleWarning.UnlessShipped(entry, warning));
  }

  private static boolean isAbsolute(DiskEntry link) {
    try {
      return Files.readSymbolicLink(link.path()).isAbsolute();
    } catch (IOException junction) {
      return true;
    }
  }
}
