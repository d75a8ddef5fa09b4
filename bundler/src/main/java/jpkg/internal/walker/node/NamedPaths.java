package jpkg.internal.walker.node;

import java.util.ArrayList;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Resolution;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.scan.Reference;
import jpkg.internal.walker.node.ModuleGraph.Level;

/** Rule 1: follows the paths that scripts build, and the starts of their computed specifiers. */
final class NamedPaths {
  private final Walk walk;
  private final NamedFolders folders;

  NamedPaths(Walk walk) {
    this.walk = walk;
    folders = new NamedFolders(walk);
  }

  void follow(Site site) {
    switch (site.reference().kind()) {
      case COMPUTED -> computed(site);
      case MENTION -> mention(site);
      case CANDIDATE -> candidate(site);
      case WRITE -> write(site);
      case RUN -> run(site);
      default -> path(site);
    }
  }

  private void computed(Site site) {
    String start = site.reference().text();
    String packageName = Resolver.packageName(start);
    var links = new ArrayList<DiskEntry>();
    int slash = start.lastIndexOf('/');
    if (Resolver.isRelative(start) && slash > 0) {
      DiskEntry folder = site.folder().find(start.substring(0, slash), links, false);
      if (folder != null && folder.isFolder() && mayShip(site, folder)) {
        folders.ship(site, folder, links, start.substring(slash + 1));
      }
    } else if (site.warns() && !packageName.isEmpty() && !packageName.equals(start)) {
      DiskEntry root = Resolver.findPackage(site.folder(), packageName, links);
      if (root != null) {
        walk.dependencies.reachRoot(root, links, site.why());
      }
    }
  }

  private void mention(Site site) {
    var links = new ArrayList<DiskEntry>();
    DiskEntry script = site.folder().find(site.reference().text(), links, false);
    if (script != null && script.isFile() && !isHidden(site, script)) {
      // It is a guess, so in own code it brings neither warnings nor devDependencies.
      walk.modules.reach(site.own() ? site.at(Level.SPARE) : site, script, links);
    }
  }

  /** Installed packages ship whole, so only own code needs this guess. */
  private void candidate(Site site) {
    if (site.own()
        && Resolver.resolve(walk.manifests, site.folder(), site.reference().text(), false)
            instanceof Resolution.Found found
        && Sources.isScript(found.file().name())
        && !isHidden(site, found.file())) {
      walk.modules.reach(site.at(Level.SPARE), found.file(), found.trail());
    }
  }

  private void write(Site site) {
    if (site.warns() && !site.reference().guarded()) {
      site.warn(
          walk,
          DiagnosticId.WRITE_INTO_APP,
          "it writes to "
              + site.reference().text()
              + ", among the app's own files, which are read-only once packaged",
          "Write under process.cwd(), os.homedir() or os.tmpdir() instead.");
    }
  }

  /** Node completes the name of a worker or a child as it does for {@code require}. */
  private void run(Site site) {
    String path = site.reference().text();
    if (Resolver.resolve(walk.manifests, site.folder(), path, false)
            instanceof Resolution.Found found
        && !found.file().folder().name().equals(".bin")) {
      walk.modules.reach(site, found.file(), found.trail());
    } else {
      path(site);
    }
  }

  private void path(Site site) {
    var links = new ArrayList<DiskEntry>();
    DiskEntry named = site.folder().find(site.reference().text(), links, false);
    if (named == null) {
      missing(site);
    } else if (!mayShip(site, named)) {
      return;
    } else if (named.isFolder()) {
      folders.ship(site, named, links, "");
    } else if (named.folder().name().equals(".bin") && !walk.packages.isOwn(named)) {
      new Commands(walk).ship(site, named);
    } else if (named.isFile()
        && !(site.own() && site.level() == Level.SPARE && isHidden(site, named))) {
      walk.modules.reach(site, named, links);
    }
  }

  /** A package that looks around the project, or into the caches of tools, doesn't ship them. */
  private boolean mayShip(Site site, DiskEntry entry) {
    return site.own() || walk.packages.installedOwnerOf(entry) != null;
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
    DiskEntry folder = site.folder();
    DiskEntry similar = folder.find(reference.text(), new ArrayList<>(), true);
    // Code that can do without the path is worth a warning only on a disk that lets it find it.
    if (similar != null
        && (!reference.guarded()
            || folder.locate(folder.path().resolve(reference.text())) != null)) {
      Unresolved.warnOfSpelling(walk, site, similar);
    } else if (!reference.guarded()) {
      site.warn(
          walk,
          DiagnosticId.MISSING_PATH,
          "it needs " + reference.text() + ", which doesn't exist and so can't ship",
          "Create it before the build. For a file that users supply, start from process.cwd() or path.dirname(process.execPath).");
    }
  }
}
