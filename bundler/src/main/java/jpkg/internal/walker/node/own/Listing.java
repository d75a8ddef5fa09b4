package jpkg.internal.walker.node.own;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.glob.Glob;
import jpkg.internal.glob.GlobList;
import jpkg.internal.model.Reason.Rule;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.walker.node.common.Background;
import jpkg.internal.walker.node.common.Bodies;
import jpkg.internal.walker.node.common.Exclusion;
import jpkg.internal.walker.node.common.Lead;
import jpkg.internal.walker.node.common.PendingReason;
import jpkg.internal.walker.node.common.PossibleWarning;
import jpkg.internal.walker.node.common.SourceTree;
import org.jspecify.annotations.Nullable;

/** Lists a tree of own code or of configured files, and decides on the links in it. */
final class Listing {
  /** What a listing takes. Paths are as seen through links. */
  interface Filter {
    /** Whether to ship a file, or to look into a folder. */
    boolean accepts(DiskEntry entry, String path);

    /** Whether a link to another place in the package brings that place along. */
    default boolean followsInnerLinks() {
      return true;
    }

    /** Whether a link must not bring along this place outside the package. */
    default boolean hides(DiskEntry target) {
      return false;
    }

    default boolean keepsEmpty(String path) {
      return true;
    }

    /** What to say of an entry that is accepted, yet stays out. */
    default @Nullable PossibleWarning barred(DiskEntry entry, Exclusion exclusion) {
      return null;
    }
  }

  private final SourceTree tree;
  private final Exclusions exclusions;
  private final Background background;
  private final DiskEntry home;
  private final PendingReason why;
  private final Filter filter;
  private final Function<DiskEntry, List<Lead>> onFile;
  private final Set<DiskEntry> linkedFolders = new HashSet<>();
  private final List<Lead> leads = new ArrayList<>();

  /** {@code home} is the folder of the package, which absolute links may not leave. */
  Listing(
      SourceTree tree,
      Exclusions exclusions,
      Background background,
      DiskEntry home,
      PendingReason why,
      Filter filter,
      Function<DiskEntry, List<Lead>> onFile) {
    this.tree = tree;
    this.exclusions = exclusions;
    this.background = background;
    this.home = home;
    this.why = why;
    this.filter = filter;
    this.onFile = onFile;
  }

  /** What one glob of a list matches below {@code home}. */
  List<Lead> matches(Glob glob, GlobList list) {
    for (String base : glob.bases()) {
      var links = new ArrayList<DiskEntry>();
      DiskEntry start = home.find(base, links, false);
      if (start == null) {
        warnIfMisspelled(glob, base);
      } else if (!list.excludes(base) && filter.accepts(start, base)) {
        take(start, base, exclusions.ofNamed(start));
        leads.add(new Lead.Way(start, links, null, why));
      }
    }
    return leads;
  }

  /** What is in a folder, which the filter knows by {@code path}. */
  List<Lead> folder(DiskEntry folder, String path) {
    addFolder(folder, path);
    return leads;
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
      leads.add(new Lead.Report(tree.unreadable(folder)));
      return;
    }
    List<DiskEntry> children = folder.children();
    if (children.isEmpty() && filter.keepsEmpty(path) && !exclusions.awaitsOutput(folder)) {
      leads.add(new Lead.Ship(folder, why));
    }
    var accepted = new ArrayList<DiskEntry>();
    String prefix = path.isEmpty() ? "" : path + "/";
    for (DiskEntry child : children) {
      boolean hinted = why.rule() != Rule.CONFIG && exclusions.isKeptOutOfListings(child);
      if (!hinted && filter.accepts(child, prefix + child.name())) {
        accepted.add(child);
        if (child.isFolder()) {
          background.offer(child::children);
        }
      }
    }
    for (DiskEntry child : accepted) {
      take(child, prefix + child.name(), exclusions.of(child, false));
    }
  }

  private void take(DiskEntry entry, String path, @Nullable Exclusion exclusion) {
    if (exclusion != null) {
      PossibleWarning doubt = filter.barred(entry, exclusion);
      if (doubt != null) {
        leads.add(new Lead.ForReview(doubt));
      }
    } else if (entry.isFolder()) {
      addFolder(entry, path);
    } else if (entry.isFile()) {
      leads.add(new Lead.Ship(entry, why));
      leads.addAll(onFile.apply(entry));
    } else if (entry.isLink()) {
      link(entry, path);
    } else if (entry.kind() == DiskEntry.Kind.UNREADABLE) {
      leads.add(new Lead.Report(tree.unreadable(entry)));
    }
  }

  private void link(DiskEntry link, String path) {
    DiskEntry target = link.follow();
    if (target == null) {
      dangling(link);
      return;
    }
    leads.add(new Lead.OfferLink(link, why));
    boolean inner = home.contains(target) && tree.isOwn(target);
    if (target.contains(link) || (inner && !filter.followsInnerLinks())) {
      return;
    }
    if (!home.contains(target)
        && isAbsolute(link)
        && !OwnRules.repositoryOf(home, tree.manifests()).contains(target)) {
      warnIfLeftOut(
          link,
          DiagnosticId.OUTSIDE_LINK,
          "this link leads out of the project by an absolute path",
          tree.adviceToShip("assets", link));
    } else if (filter.hides(target)) {
      warnIfLeftOut(
          link,
          DiagnosticId.LEFT_OUT,
          "this link leads to what a .gitignore excludes",
          tree.adviceToShip("assets", link));
    } else if (!target.isFolder() || linkedFolders.add(target)) {
      take(target, path, exclusions.ofNamed(target));
    }
  }

  private void dangling(DiskEntry link) {
    if (link.loops()) {
      warnIfLeftOut(
          link, DiagnosticId.SYMLINK_LOOP, "this symbolic link is part of a loop", "Remove it.");
    } else if (!isAbsolute(link) && Bodies.danglesInside(link, home)) {
      leads.add(new Lead.Ship(link, why));
    }
  }

  private void warnIfLeftOut(DiskEntry link, DiagnosticId id, String cause, String fix) {
    if (tree.isOwn(link)) {
      warnUnlessShipped(link, id, cause + ", so it is left out", fix);
    }
  }

  private void warnUnlessShipped(DiskEntry entry, DiagnosticId id, String cause, String fix) {
    Finding warning = Finding.warning(id, cause, fix).at(tree.shown(entry));
    leads.add(new Lead.ForReview(new PossibleWarning.UnlessShipped(entry, warning)));
  }

  private static boolean isAbsolute(DiskEntry link) {
    try {
      return Files.readSymbolicLink(link.path()).isAbsolute();
    } catch (IOException junction) {
      return true;
    }
  }
}
