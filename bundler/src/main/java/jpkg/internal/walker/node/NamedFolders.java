package jpkg.internal.walker.node;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.scan.Reference.Manner;
import jpkg.internal.walker.node.Agenda.Stage;
import jpkg.internal.walker.node.Exclusions.Bar;
import jpkg.internal.walker.node.ModuleGraph.Level;

/** Ships the folders that scripts name, since what they take from them is computed. */
final class NamedFolders {
  /**
   * What a script asks of a folder.
   *
   * @param prefix what the names in the folder must start with
   * @param loads whether the scripts in it are loaded
   */
  private record Request(DiskEntry folder, String prefix, boolean loads) {}

  private final Walk walk;
  private final Set<List<Object>> done = new HashSet<>();

  NamedFolders(Walk walk) {
    this.walk = walk;
  }

  void ship(Site site, DiskEntry folder, List<DiskEntry> links, String prefix) {
    if (!walk.packages.isOwn(folder)) {
      installed(site, folder, links);
      return;
    }
    DiskEntry home = walk.homeOf(site.script());
    if (site.warns()) {
      walk.rulesOf(home).spareFolderOfBoth(site.script(), folder);
    }
    Manner kind = site.reference().kind();
    // The package's folder, and most often the script's own, are only bases for other paths.
    boolean isBase =
        folder.contains(home)
            ? folder != home || prefix.isEmpty()
            : folder.contains(site.script()) && kind == Manner.PATH;
    boolean outside = !home.contains(folder);
    if (isBase) {
      if (folder == home && kind == Manner.COMPUTED) {
        walk.leftOut.siblings(site, home);
      }
    } else if (outside && !walk.repositoryOf(home).contains(folder)) {
      walk.leftOut.folder(site, folder, "it is outside the project");
    } else if (walk.rulesOf(home).hides(folder)) {
      walk.leftOut.folder(site, folder, "a .gitignore or .npmignore excludes it");
    } else if (!outside || site.level() != Level.SPARE) {
      var request =
          new Request(folder, prefix, kind == Manner.COMPUTED && site.level() != Level.SPARE);
      if (done.add(List.of(folder, prefix, request.loads()))) {
        walk.agenda.add(Stage.NAMED, () -> list(site, request, links));
      }
    }
  }

  private void installed(Site site, DiskEntry folder, List<DiskEntry> links) {
    NodePackage owner = walk.packages.installedOwnerOf(folder);
    if (site.warns() && folder.name().equals(".bin")) {
      walk.agenda.add(Stage.LAST, () -> new Commands(walk).shipAll(site, folder));
    } else if (owner != null && !owner.root.contains(site.script())) {
      Runnable step = () -> walk.dependencies.reachRoot(owner.root, links, site.why());
      if (site.warns()) {
        step.run();
      } else {
        walk.dependencies.unlessForDevelopment(owner, step);
      }
    }
  }

  private void list(Site site, Request request, List<DiskEntry> links) {
    DiskEntry folder = request.folder();
    Bar bar = walk.exclusions.ofNamed(folder);
    if (bar != null) {
      walk.leftOut.barred(site, folder, bar, () -> {});
      return;
    }
    DiskEntry home = walk.homeOf(site.script());
    Listing.Filter unignored = Listing.unignored(walk, walk.rulesOf(home));
    Listing.Filter filter =
        (entry, path) -> path.startsWith(request.prefix()) && unignored.accepts(entry, path);
    new Listing(walk, home, site.why(), filter, file -> visit(file, request)).addFolder(folder, "");
    if (walk.selection.holds(folder)) {
      walk.selection.addAll(links, site.why());
      site.keepWayVisible(walk.selection);
    }
  }

  private void visit(DiskEntry file, Request request) {
    boolean isTest = file.name().contains(".test.") || file.name().contains(".spec.");
    if (request.loads()
        && file.folder() == request.folder()
        && !isTest
        && Sources.isScript(file.name())) {
      walk.modules.visit(file, Level.NAMED);
    } else {
      walk.modules.visitSpare(file);
    }
  }
}
