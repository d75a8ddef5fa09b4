package jpkg.internal.node.walk;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jpkg.internal.node.resolve.DiskEntry;
import jpkg.internal.node.resolve.Resolution;
import jpkg.internal.node.resolve.Resolver;
import jpkg.internal.node.scan.Reference;
import jpkg.internal.node.scan.Reference.Kind;
import jpkg.internal.node.walk.Agenda.Stage;
import jpkg.internal.node.walk.Exclusions.Bar;
import jpkg.internal.node.walk.ModuleGraph.Level;

/** Rule 1: follows the paths that scripts build, and the starts of their computed specifiers. */
final class NamedPaths {
  private final Walk walk;
  private final Set<List<Object>> listed = new HashSet<>();

  /** What the script in hand does with each path: a variable's declaration doesn't say. */
  private final Map<String, Kind> uses = new HashMap<>();

  private Object usesOf = this;

  NamedPaths(Walk walk) {
    this.walk = walk;
  }

  void follow(Site site, List<Reference> siblings) {
    Reference reference = site.reference();
    if (reference.kind() == Kind.COMPUTED) {
      computed(site);
    } else if (reference.kind() == Kind.MENTION) {
      mention(site);
    } else if (reference.kind() == Kind.WRITE) {
      write(site);
    } else {
      Kind use = reference.kind() == Kind.PATH ? useOf(site, siblings) : reference.kind();
      if (use != Kind.WRITE) {
        path(site, use);
      }
    }
  }

  private Kind useOf(Site site, List<Reference> siblings) {
    if (!usesOf.equals(site.script())) {
      usesOf = site.script();
      uses.clear();
      for (Kind kind : List.of(Kind.WRITE, Kind.READ, Kind.RUN)) {
        for (Reference sibling : siblings) {
          if (sibling.kind() == kind) {
            uses.put(sibling.text(), kind);
          }
        }
      }
    }
    return uses.getOrDefault(site.reference().text(), Kind.PATH);
  }

  private void mention(Site site) {
    var links = new ArrayList<DiskEntry>();
    DiskEntry script = site.folder().find(site.reference().text(), links, false);
    if (script != null && script.isFile() && !isHidden(site, script)) {
      // It is a guess, so in own code it brings neither warnings nor devDependencies.
      walk.modules.reach(
          site.as(site.own() ? Level.SPARE : site.level(), Kind.PATH), script, links);
    }
  }

  private void write(Site site) {
    if (site.warns() && !site.reference().guarded()) {
      DiskEntry existing = site.folder().find(site.reference().text());
      String place = existing == null ? site.reference().text() : walk.findings.shown(existing);
      site.warn(
          walk,
          "write-into-app",
          "this writes to "
              + place
              + " among the app's own files, which are read-only once packaged",
          "Write under process.cwd(), os.homedir() or os.tmpdir() instead.");
    }
  }

  private void path(Site site, Kind use) {
    String path = site.reference().text();
    var links = new ArrayList<DiskEntry>();
    DiskEntry named = site.folder().find(path, links, false);
    if (use == Kind.RUN
        && Resolver.resolve(walk.manifests, site.folder(), path, false)
            instanceof Resolution.Found found) {
      walk.modules.reach(site.as(site.level(), use), found.file(), found.trail());
    } else if (named == null) {
      missing(site);
    } else if (!site.own() && (walk.packages.isOwn(named) || isToolFolder(named))) {
      return; // A package that looks around the project doesn't get to ship it.
    } else if (named.isFolder()) {
      folder(site, named, links, "", use == Kind.READ);
    } else if (named.folder().name().equals(".bin") && named.isFile()) {
      new Commands(walk).ship(site, named);
    } else if (named.isFile()
        && !(site.own() && site.level() == Level.SPARE && isHidden(site, named))) {
      walk.modules.reach(site.as(site.level(), use), named, links);
    }
  }

  private boolean isToolFolder(DiskEntry entry) {
    NodePackage owner = walk.packages.ownerOf(entry);
    return owner == null || owner.root.name().startsWith(".");
  }

  private boolean isHidden(Site site, DiskEntry entry) {
    DiskEntry home = walk.homeOf(site.script());
    return !home.contains(entry) || (site.own() && walk.rulesOf(home).hides(entry));
  }

  private void missing(Site site) {
    if (!site.warns()) {
      return;
    }
    Reference reference = site.reference();
    DiskEntry similar = site.folder().find(reference.text(), new ArrayList<>(), true);
    if (similar != null && reference.kind() != Kind.PATH && !reference.guarded()) {
      Unresolved.warnOfSpelling(walk, site, similar);
    } else if (similar != null
        && site.folder().locate(site.folder().path().resolve(reference.text())) != null) {
      Unresolved.warnOfSpelling(walk, site, similar);
    } else if (!reference.guarded()) {
      site.warn(
          walk,
          "missing-path",
          "it needs " + reference.text() + ", which doesn't exist and so can't ship",
          "Create it before the build. For a file that users supply, start from process.cwd() or path.dirname(process.execPath).");
    }
  }

  private void computed(Site site) {
    String start = site.reference().text();
    var links = new ArrayList<DiskEntry>();
    int slash = start.lastIndexOf('/');
    if (Resolver.isRelative(start) && slash > 0) {
      DiskEntry folder = site.folder().find(start.substring(0, slash), links, false);
      if (folder != null && folder.isFolder() && (site.own() || !walk.packages.isOwn(folder))) {
        folder(site, folder, links, start.substring(slash + 1), true);
      }
    } else if (site.warns()
        && !start.startsWith("/")
        && !Resolver.packageName(start).equals(start)) {
      DiskEntry root = Resolver.findPackage(site.folder(), Resolver.packageName(start), links);
      if (root != null) {
        walk.dependencies.reachRoot(root, links, site.why());
      }
    }
  }

  /**
   * Ships what a named folder holds.
   *
   * @param prefix what the names in it must start with
   * @param read whether code looks into it, and doesn't just build other paths on it
   */
  private void folder(
      Site site, DiskEntry folder, List<DiskEntry> links, String prefix, boolean read) {
    DiskEntry home = walk.homeOf(site.script());
    if (!walk.packages.isOwn(folder)) {
      installedFolder(site, folder, links);
    } else if (folder.contains(home)
        ? prefix.isEmpty() || folder != home
        : folder.contains(site.script()) && !read) {
      if (folder == home && site.reference().kind() == Kind.COMPUTED) {
        walk.agenda.add(Stage.LAST, () -> reportUnknownSiblings(site, home));
      }
    } else if (!home.contains(folder) && !walk.repositoryOf(home).contains(folder)) {
      reportIfEmptied(site, folder, "it is outside the project");
    } else if (walk.rulesOf(home).hides(folder)) {
      reportIfEmptied(site, folder, "a .gitignore or .npmignore excludes it");
    } else if (site.level() != Level.SPARE || home.contains(folder)) {
      boolean loads = site.reference().kind() == Kind.COMPUTED && site.level() != Level.SPARE;
      if (listed.add(List.of(folder, prefix, loads))) {
        walk.agenda.add(Stage.NAMED, () -> list(site, folder, links, prefix, loads));
      }
    }
  }

  private void installedFolder(Site site, DiskEntry folder, List<DiskEntry> links) {
    NodePackage owner = walk.packages.ownerOf(folder);
    if (site.warns() && folder.name().equals(".bin")) {
      walk.agenda.add(Stage.LAST, () -> new Commands(walk).shipAll(site, folder));
    } else if (owner != null && !isToolFolder(folder) && !owner.root.contains(site.script())) {
      Runnable step = () -> walk.dependencies.reachRoot(owner.root, links, site.why());
      if (site.warns()) {
        step.run();
      } else {
        walk.dependencies.unlessForDevelopment(owner, step);
      }
    }
  }

  private void list(
      Site site, DiskEntry folder, List<DiskEntry> links, String prefix, boolean loads) {
    Bar bar = walk.exclusions.ofNamed(folder);
    if (bar != null) {
      reportLeftOut(site, folder, bar, () -> {});
      return;
    }
    DiskEntry home = walk.homeOf(site.script());
    Listing.Filter unignored = Listing.unignored(walk, walk.rulesOf(home));
    Listing.Filter filter =
        prefix.isEmpty()
            ? unignored
            : (entry, path) -> path.startsWith(prefix) && unignored.accepts(entry, path);
    new Listing(
            walk, home, site.why(), filter, file -> visit(file, loads && file.folder() == folder))
        .addFolder(folder, "");
    if (walk.selection.holds(folder)) {
      walk.selection.addAll(links, site.why());
      site.keepWayVisible(walk.selection);
    }
  }

  private void visit(DiskEntry file, boolean loaded) {
    boolean isTest = file.name().contains(".test.") || file.name().contains(".spec.");
    if (loaded && !isTest && Sources.isScript(file.name())) {
      walk.modules.visit(file, Level.NAMED);
    } else {
      walk.modules.visitSpare(file);
    }
  }

  /** Warns of a path that stays out, unless {@code assets} ships it: then runs {@code retry}. */
  void reportLeftOut(Site site, DiskEntry entry, Bar bar, Runnable retry) {
    boolean deliberate = bar == Bar.IGNORED && site.reference().guarded();
    walk.agenda.add(
        Stage.DOUBTFUL,
        () -> {
          if (bar != Bar.IGNORED && walk.selection.holds(entry)) {
            retry.run();
          } else if (site.warns() && !deliberate) {
            warnLeftOut(
                site,
                entry,
                bar.clause,
                bar == Bar.IGNORED
                    ? "Take it out of \"ignore\", or wrap this in a try."
                    : walk.findings.assetsAdvice(entry));
          }
        });
  }

  private void reportIfEmptied(Site site, DiskEntry folder, String clause) {
    walk.agenda.add(
        Stage.LAST,
        () -> {
          if (site.warns() && !walk.selection.holds(folder) && !walk.exclusions.isIgnored(folder)) {
            warnLeftOut(site, folder, clause, walk.findings.assetsAdvice(folder));
          }
        });
  }

  private void warnLeftOut(Site site, DiskEntry entry, String clause, String fix) {
    if (listed.add(List.of(site.script(), entry))) {
      site.warn(
          walk,
          "left-out",
          "it names " + walk.findings.shown(entry) + ", which is left out since " + clause,
          fix);
    }
  }

  /** Where rule 3 doesn't apply, nothing ships the scripts that {@code './' + name} may load. */
  private void reportUnknownSiblings(Site site, DiskEntry home) {
    if (!site.warns() || site.reference().guarded() || walk.listedFolders.contains(home)) {
      return;
    }
    for (DiskEntry sibling : home.children()) {
      if (sibling.isFile()
          && Sources.isScript(sibling.name())
          && !walk.selection.holds(sibling)
          && !walk.exclusions.isIgnored(sibling)) {
        site.warn(
            walk,
            "computed-import",
            "the name is computed, and files that it may mean are left out, such as "
                + walk.findings.shown(sibling),
            walk.findings.assetsAdvice(sibling).replace("\"assets\"", "\"scripts\""));
        return;
      }
    }
  }
}
