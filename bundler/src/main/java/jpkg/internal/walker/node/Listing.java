package jpkg.internal.walker.node;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.glob.Glob;
import jpkg.internal.glob.GlobList;
import jpkg.internal.model.Reason.Rule;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.walker.node.Exclusions.Bar;
import org.jspecify.annotations.Nullable;

/** Ships a tree of own code or of configured files, and decides on the links in it. */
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

    /** Hears of what is accepted, yet stays out. */
    default void barred(DiskEntry entry, Bar bar) {}
  }

  private final Walk walk;
  private final DiskEntry home;
  private final Why why;
  private final Filter filter;
  private final Consumer<DiskEntry> onFile;
  private final Set<DiskEntry> linkedFolders = new HashSet<>();

  /** {@code home} is the folder of the package, which absolute links may not leave. */
  Listing(Walk walk, DiskEntry home, Why why, Filter filter, Consumer<DiskEntry> onFile) {
    this.walk = walk;
    this.home = home;
    this.why = why;
    this.filter = filter;
    this.onFile = onFile;
  }

  /** A filter that takes what the ignore files leave, and no node_modules. */
  static Filter unignored(Walk walk, OwnRules rules) {
    return new Filter() {
      @Override
      public boolean accepts(DiskEntry entry, String path) {
        if (entry.name().equals(Resolver.NODE_MODULES)) {
          return false;
        }
        boolean excluded = rules.excludes(entry);
        if (excluded) {
          walk.exclusions.noteIgnored(entry);
        }
        return !excluded;
      }

      @Override
      public boolean followsInnerLinks() {
        return false;
      }

      @Override
      public boolean hides(DiskEntry target) {
        return walk.packages.isOwn(target) && rules.hides(target);
      }
    };
  }

  /** Ships what one glob of a list matches below {@code home}. */
  void addMatches(Glob glob, GlobList list) {
    for (String base : glob.bases()) {
      var links = new ArrayList<DiskEntry>();
      DiskEntry start = home.find(base, links, false);
      if (start == null) {
        warnIfMisspelled(glob, base);
      } else if (!list.excludes(base) && filter.accepts(start, base)) {
        take(start, base, walk.exclusions.ofNamed(start));
        if (walk.selection.holds(start)) {
          walk.selection.addAll(links, why);
        }
      }
    }
  }

  private void warnIfMisspelled(Glob glob, String base) {
    DiskEntry similar = home.find(base, new ArrayList<>(), true);
    if (similar != null && walk.packages.isOwn(home)) {
      walk.agenda.add(
          Agenda.Stage.LAST,
          () -> {
            if (!walk.selection.holds(similar)) {
              walk.findings.warn(
                  DiagnosticId.LETTER_CASE,
                  similar,
                  0,
                  "the glob " + glob + " misses it by letter case or accents",
                  "Spell the glob as the name is on the disk.");
            }
          });
    }
  }

  void addFolder(DiskEntry folder, String path) {
    if (!folder.isListable()) {
      walk.findings.add(walk.findings.unreadable(folder));
      return;
    }
    List<DiskEntry> children = folder.children();
    if (children.isEmpty() && filter.keepsEmpty(path) && !walk.exclusions.awaitsOutput(folder)) {
      walk.selection.add(folder, why);
    }
    var accepted = new ArrayList<DiskEntry>();
    String prefix = path.isEmpty() ? "" : path + "/";
    for (DiskEntry child : children) {
      boolean hinted = why.rule() != Rule.CONFIG && walk.mustExclude.contains(child);
      if (!hinted && filter.accepts(child, prefix + child.name())) {
        accepted.add(child);
        if (child.isFolder()) {
          walk.background.offer(child::children);
        }
      }
    }
    for (DiskEntry child : accepted) {
      take(child, prefix + child.name(), walk.exclusions.of(child, false));
    }
  }

  private void take(DiskEntry entry, String path, @Nullable Bar bar) {
    if (bar != null) {
      filter.barred(entry, bar);
    } else if (entry.isFolder()) {
      addFolder(entry, path);
    } else if (entry.isFile()) {
      walk.selection.add(entry, why);
      onFile.accept(entry);
    } else if (entry.isLink()) {
      link(entry, path);
    } else if (entry.kind() == DiskEntry.Kind.UNREADABLE) {
      walk.findings.add(walk.findings.unreadable(entry));
    }
  }

  private void link(DiskEntry link, String path) {
    DiskEntry target = link.follow();
    if (target == null) {
      dangling(link);
      return;
    }
    walk.selection.offerLink(link, why);
    boolean inner = home.contains(target) && walk.packages.isOwn(target);
    if (target.contains(link) || (inner && !filter.followsInnerLinks())) {
      return;
    }
    if (!home.contains(target) && isAbsolute(link) && !walk.repositoryOf(home).contains(target)) {
      warnIfLeftOut(
          link,
          DiagnosticId.OUTSIDE_LINK,
          "this link leads out of the project by an absolute path",
          walk.findings.adviceToShip("assets", link));
    } else if (filter.hides(target)) {
      warnIfLeftOut(
          link,
          DiagnosticId.LEFT_OUT,
          "this link leads to what a .gitignore excludes",
          walk.findings.adviceToShip("assets", link));
    } else if (!target.isFolder() || linkedFolders.add(target)) {
      take(target, path, walk.exclusions.ofNamed(target));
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
    walk.agenda.add(
        Agenda.Stage.LAST,
        () -> {
          if (!walk.selection.holds(link) && walk.packages.isOwn(link)) {
            walk.findings.warn(id, link, 0, cause + ", so it is left out", fix);
          }
        });
  }

  private static boolean isAbsolute(DiskEntry link) {
    try {
      return Files.readSymbolicLink(link.path()).isAbsolute();
    } catch (IOException junction) {
      return true;
    }
  }
}
