package jpkg.internal.walker.node;

import java.io.IOException;
import java.util.List;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.Reason.Rule;
import jpkg.internal.model.node.NodeApp;
import jpkg.internal.model.node.Project;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.resolve.Resolution;
import jpkg.internal.resolve.Resolver;

/** Decides which files of a project ship, by the rules of docs/what-ships.md. */
public final class NodeWalker {
  private NodeWalker() {}

  /**
   * Walks the project as it is on the disk now.
   *
   * @throws Failure if the entry or a dependency is missing, or something can't be read
   */
  public static NodeApp walk(Project project, WalkOptions options) {
    DiskEntry folder;
    try {
      folder = DiskEntry.of(project.folder());
    } catch (IOException e) {
      throw new Failure(PackageJson.unreadable(project.folder().toString()));
    }
    var manifests = new Manifests(folder);
    Resolution.Found entry = findEntry(project, folder, manifests);
    try (var background = new Background()) {
      var walk = new Walk(project, options, folder, entry.file(), manifests, background);
      start(walk, entry);
      walk.agenda.run();
      walk.leftOut.noteDevDependenciesInStrings();
      return new Consignment(walk).app();
    }
  }

  private static void start(Walk walk, Resolution.Found entry) {
    DiskEntry file = entry.file();
    walk.exclusions.allow(file);
    if (walk.exclusions.of(file, true) == Exclusions.Bar.IGNORED) {
      throw new Failure(
          Finding.error(
                  DiagnosticId.IGNORED_ENTRY, "\"ignore\" matches the entry", "Narrow the glob.")
              .at(walk.findings.shown(file)));
    }
    walk.selection.add(file, new Why(Rule.ENTRY, null, 0, ""));
    walk.selection.addAll(entry.trail(), new Why(Rule.PACKAGE, file, 0, "it leads to the entry"));
    walk.dependencies.reach(walk.packages.at(walk.folder), file);
    entry.trail().forEach(walk.packages::linkedBy);
    NodePackage owner = walk.packages.ownerOf(file);
    if (owner != null) {
      walk.dependencies.reach(owner, file);
    }
    walk.modules.visit(file, ModuleGraph.Level.GRAPH);
  }

  private static Resolution.Found findEntry(
      Project project, DiskEntry folder, Manifests manifests) {
    String path = project.folder().relativize(project.entry()).toString().replace('\\', '/');
    Resolution resolution = Resolver.resolve(manifests, folder, "./" + path, false);
    if (resolution instanceof Resolution.Failed) {
      // The same project runs on the disks of macOS and Windows, which ignore letter case.
      resolution = Resolver.resolveLoosely(manifests, folder, "./" + path, false);
    }
    if (resolution instanceof Resolution.Found found
        && !List.of("json", "node").contains(Sources.extension(found.file().name()))) {
      return found;
    }
    String cause = "the entry " + path + " doesn't exist";
    String fix =
        "Build it first, or name the right script in \"bin\" of package.json or as the input.";
    if (resolution instanceof Resolution.Found) {
      cause = "the entry " + path + " is no script";
    } else if (folder.findLoop(path) != null) {
      cause = "the entry " + path + " is behind a loop of symbolic links";
      fix = "Mend the links.";
    }
    var error = Finding.error(DiagnosticId.MISSING_ENTRY, cause, fix);
    throw new Failure(project.manifest() == null ? error : error.at(PackageJson.FILE_NAME));
  }
}
