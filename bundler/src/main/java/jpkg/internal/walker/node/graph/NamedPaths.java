package jpkg.internal.walker.node.graph;

import java.util.ArrayList;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Resolution;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.scan.Reference.Kind;
import jpkg.internal.walker.node.common.CallSite;
import jpkg.internal.walker.node.common.Certainty;
import jpkg.internal.walker.node.common.FileKinds;
import jpkg.internal.walker.node.common.Walk;
import jpkg.internal.walker.node.common.Work;
import jpkg.internal.walker.node.packages.Dependencies;

/** Follows a path that a script builds, or the start of a computed specifier. */
record NamedPaths(Walk walk, CallSite site, NamedFiles files, Dependencies dependencies) {
  void follow() {
    String text = site.reference().text();
    switch (site.reference().kind()) {
      case COMPUTED -> computed(text);
      case MENTION -> mention(text);
      case CANDIDATE -> candidate(text);
      case WRITE -> write(text);
      case RUN -> run(text);
      default -> path(text);
    }
  }

  private void computed(String start) {
    String packageName = Resolver.packageName(start);
    var links = new ArrayList<DiskEntry>();
    int slash = start.lastIndexOf('/');
    if (Resolver.isRelative(start) && slash > 0) {
      DiskEntry folder = site.folder().find(start.substring(0, slash), links, false);
      if (folder != null && folder.isFolder()) {
        String prefix = start.substring(slash + 1);
        files.followPath(site, folder, links, prefix);
        folder.children().stream()
            .filter(file -> file.name().startsWith(prefix) && FileKinds.isScript(file.name()))
            .forEach(walk::expect);
      }
    } else if (site.warns() && !packageName.isEmpty() && !packageName.equals(start)) {
      DiskEntry root = Resolver.findPackage(site.folder(), packageName, links);
      if (root != null) {
        dependencies.need(root, links, site.why());
      }
    }
  }

  /** It is a guess, so in own code it brings no devDependency. */
  private void mention(String path) {
    var links = new ArrayList<DiskEntry>();
    DiskEntry script = site.folder().find(path, links, false);
    if (script != null && script.isFile()) {
      walk.add(new Work.File(site.own() ? site.at(Certainty.SPARE) : site, script, links, true));
    }
  }

  /** Installed packages ship whole, so only own code needs this guess. */
  private void candidate(String path) {
    if (site.own()
        && resolve(path) instanceof Resolution.Found found
        && FileKinds.isScript(found.file().name())) {
      walk.add(new Work.File(site.at(Certainty.SPARE), found.file(), found.trail(), true));
    }
  }

  private void write(String path) {
    if (!walk.tree.isServer() && walk.tree.project().homePackage() == null) {
      warnUnlessGuarded(
          DiagnosticId.WRITE_INTO_APP,
          "it writes to " + path + ", among the app's own files, which are read-only once packaged",
          "Write under process.cwd() or os.homedir(), or let jpkg build keep it: that needs a \"name\" in package.json.");
    }
  }

  /** Node completes the name of a worker or a child as it does for {@code require}. */
  private void run(String path) {
    if (resolve(path) instanceof Resolution.Found found
        && !found.file().folder().name().equals(".bin")) {
      walk.add(new Work.File(site, found.file(), found.trail(), false));
    } else {
      path(path);
    }
  }

  private void path(String path) {
    var links = new ArrayList<DiskEntry>();
    DiskEntry named = site.folder().find(path, links, false);
    if (named != null) {
      files.followPath(site, named, links, "");
    } else if (site.warns()) {
      missing(path);
    }
  }

  private void missing(String path) {
    DiskEntry folder = site.folder();
    DiskEntry similar = folder.find(path, new ArrayList<>(), true);
    // Code that can do without the path is worth a warning only on a disk that lets it find it.
    if (similar != null
        && (!site.reference().guarded() || folder.locate(folder.path().resolve(path)) != null)) {
      new Unresolved(walk, site, dependencies).warnOfSpelling(similar);
    } else if (!walk.tree.isServer() || site.reference().kind() == Kind.RUN) {
      // A server finds in its home what it has written, and what its operator has put there.
      warnUnlessGuarded(
          DiagnosticId.MISSING_PATH,
          "it needs " + path + ", which doesn't exist and so can't ship",
          "Create it before the build. For a file that users supply, start from process.cwd() or path.dirname(process.execPath).");
    }
  }

  private Resolution resolve(String path) {
    return Resolver.resolve(walk.tree.manifests(), site.folder(), path, false);
  }

  private void warnUnlessGuarded(DiagnosticId id, String cause, String fix) {
    if (site.warns() && !site.reference().guarded()) {
      walk.report(
          site.warning(walk.tree, id, cause, fix).naming(site.pathOf(site.reference().text())));
    }
  }
}
