package jpkg.internal.walker.node.graph;

import java.util.ArrayList;
import java.util.List;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Resolution;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.scan.Reference.Kind;
import jpkg.internal.walker.node.common.CallSite;
import jpkg.internal.walker.node.common.Certainty;
import jpkg.internal.walker.node.common.FileKinds;
import jpkg.internal.walker.node.common.Lead;
import jpkg.internal.walker.node.common.SourceTree;

/** Follows a path that a script builds, or the start of a computed specifier. */
record NamedPaths(SourceTree tree, CallSite site) {
  List<Lead> leads() {
    String text = site.reference().text();
    return switch (site.reference().kind()) {
      case COMPUTED -> computed(text);
      case MENTION -> mention(text);
      case CANDIDATE -> candidate(text);
      case WRITE -> write(text);
      case RUN -> run(text);
      default -> path(text);
    };
  }

  private List<Lead> computed(String start) {
    String packageName = Resolver.packageName(start);
    var links = new ArrayList<DiskEntry>();
    int slash = start.lastIndexOf('/');
    if (Resolver.isRelative(start) && slash > 0) {
      DiskEntry folder = site.folder().find(start.substring(0, slash), links, false);
      if (folder != null && folder.isFolder()) {
        return List.of(new Lead.NamedPath(site, folder, links, start.substring(slash + 1)));
      }
    } else if (site.warns() && !packageName.isEmpty() && !packageName.equals(start)) {
      DiskEntry root = Resolver.findPackage(site.folder(), packageName, links);
      if (root != null) {
        return List.of(new Lead.NeededPackage(root, links, site.why()));
      }
    }
    return List.of();
  }

  /** It is a guess, so in own code it brings neither warnings nor devDependencies. */
  private List<Lead> mention(String path) {
    var links = new ArrayList<DiskEntry>();
    DiskEntry script = site.folder().find(path, links, false);
    return script != null && script.isFile()
        ? List.of(
            new Lead.NamedFile(site.own() ? site.at(Certainty.SPARE) : site, script, links, true))
        : List.of();
  }

  /** Installed packages ship whole, so only own code needs this guess. */
  private List<Lead> candidate(String path) {
    return site.own()
            && resolve(path) instanceof Resolution.Found found
            && FileKinds.isScript(found.file().name())
        ? List.of(new Lead.NamedFile(site.at(Certainty.SPARE), found.file(), found.trail(), true))
        : List.of();
  }

  private List<Lead> write(String path) {
    if (tree.isServer()) {
      DiskEntry written = site.folder().find(path);
      return written == null
          ? List.of()
          : List.of(new Lead.NamedPath(site, written, List.of(), ""));
    }
    if (tree.project().homePackage() != null) {
      return folderFor(path);
    }
    return warnUnlessGuarded(
        DiagnosticId.WRITE_INTO_APP,
        "it writes to " + path + ", among the app's own files, which are read-only once packaged",
        "Write under process.cwd() or os.homedir(), or let jpkg build keep it: that needs a \"name\" in package.json.");
  }

  /** A write needs its folder, and none of what earlier runs have left there. */
  private List<Lead> folderFor(String path) {
    DiskEntry written = site.folder().find(path);
    DiskEntry folder =
        written != null && written.isFolder()
            ? written
            : site.folder().find(path.substring(0, Math.max(0, path.lastIndexOf('/'))));
    if (folder == null || !folder.isFolder() || folder.contains(site.script())) {
      return List.of();
    }
    boolean isOwn = folder != tree.folder() && tree.folder().contains(folder);
    return isOwn && !tree.isIgnored(folder)
        ? List.of(new Lead.Ship(folder, site.why()))
        : List.of();
  }

  /** Node completes the name of a worker or a child as it does for {@code require}. */
  private List<Lead> run(String path) {
    return resolve(path) instanceof Resolution.Found found
            && !found.file().folder().name().equals(".bin")
        ? List.of(new Lead.NamedFile(site, found.file(), found.trail(), false))
        : path(path);
  }

  private List<Lead> path(String path) {
    var links = new ArrayList<DiskEntry>();
    DiskEntry named = site.folder().find(path, links, false);
    if (named != null) {
      return List.of(new Lead.NamedPath(site, named, links, ""));
    }
    return site.warns() ? missing(path) : List.of();
  }

  private List<Lead> missing(String path) {
    DiskEntry folder = site.folder();
    DiskEntry similar = folder.find(path, new ArrayList<>(), true);
    // Code that can do without the path is worth a warning only on a disk that lets it find it.
    if (similar != null
        && (!site.reference().guarded() || folder.locate(folder.path().resolve(path)) != null)) {
      return List.of(new Unresolved(tree, site).misspelled(similar));
    }
    // A server finds in its home what it has written, and what its operator has put there.
    if (tree.isServer() && site.reference().kind() != Kind.RUN) {
      return List.of();
    }
    return warnUnlessGuarded(
        DiagnosticId.MISSING_PATH,
        "it needs " + path + ", which doesn't exist and so can't ship",
        "Create it before the build. For a file that users supply, start from process.cwd() or path.dirname(process.execPath).");
  }

  private Resolution resolve(String path) {
    return Resolver.resolve(tree.manifests(), site.folder(), path, false);
  }

  private List<Lead> warnUnlessGuarded(DiagnosticId id, String cause, String fix) {
    return site.warns() && !site.reference().guarded()
        ? List.of(new Lead.Report(site.warning(tree, id, cause, fix)))
        : List.of();
  }
}
