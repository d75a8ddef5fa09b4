package jpkg.internal.walker.node.common;

import com.google.gson.JsonPrimitive;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.glob.Glob;
import jpkg.internal.model.node.FrameworkOutput;
import jpkg.internal.model.node.IgnoredPaths;
import jpkg.internal.model.node.Project;
import jpkg.internal.model.node.Server;
import jpkg.internal.model.node.Step;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.resolve.Resolution;
import jpkg.internal.resolve.Resolver;
import org.jspecify.annotations.Nullable;

/**
 * The project on the disk: what is fixed before a walk starts.
 *
 * @param starts of all commands, the default one's main step first
 */
public record SourceTree(
    Project project,
    DiskEntry folder,
    DiskEntry configFolder,
    DiskEntry entry,
    List<Start> starts,
    Manifests manifests) {
  /** A step of a start command, with the folder that it runs in and the script that it runs. */
  public record Start(Step step, DiskEntry folder, Resolution.Found script) {}

  /** The entry, and the scripts of any further steps and commands. */
  public List<DiskEntry> entries() {
    return starts.stream().map(start -> start.script().file()).distinct().toList();
  }

  /**
   * The package that serves. It lies below the project if a script starts a member or a built
   * folder.
   */
  public DiskEntry app() {
    Server server = project.start().server();
    return server == null || server.app().equals(project.folder())
        ? folder
        : existing(List.of(server.app())).get(0);
  }

  /** The folders that it runs in, and the one that a server's home stands for. */
  public Set<DiskEntry> workingFolders() {
    var folders = new LinkedHashSet<>(List.of(folder));
    Server server = project.start().server();
    folders.addAll(existing(server == null ? List.of() : List.of(server.checkout())));
    starts.forEach(start -> folders.add(start.folder()));
    return folders;
  }

  /**
   * Whether the folder is the project's, while its server runs in a whole package that it has
   * built.
   */
  public boolean onlyBuilds(DiskEntry root) {
    Server server = project.start().server();
    return root == folder && server != null && !server.checkout().equals(project.folder());
  }

  public boolean isOwn(DiskEntry file) {
    for (DiskEntry above = file;
        above != null && (above != folder || project.host() != null);
        above = above.parent()) {
      if (above.name().equals(Resolver.NODE_MODULES)) {
        return false;
      }
    }
    return true;
  }

  public List<DiskEntry> existing(List<Path> paths) {
    return paths.stream().map(folder::locate).filter(Objects::nonNull).toList();
  }

  public boolean isServer() {
    return project.start().server() != null;
  }

  public @Nullable FrameworkOutput framework() {
    Server server = project.start().server();
    return server == null ? null : server.framework();
  }

  public boolean isFrameworkOutput(DiskEntry entry) {
    FrameworkOutput built = framework();
    return built != null && built.holds(entry.path());
  }

  /** Whether it is a server that runs in a traced copy of the project. */
  public boolean runsInCopy() {
    Server server = project.start().server();
    return server != null && server.movesIntoCopy();
  }

  /** The root of the repository around a folder or, in a copy without one, of the workspace. */
  public DiskEntry repositoryOf(DiskEntry inner) {
    DiskEntry workspace = inner;
    for (DiskEntry above = inner;
        above != null && !above.name().equals(Resolver.NODE_MODULES);
        above = above.parent()) {
      if (above.child(".git") != null) {
        return above;
      }
      workspace = isWorkspace(above) ? above : workspace;
    }
    return workspace;
  }

  public boolean isWorkspace(DiskEntry root) {
    PackageJson manifest = manifests.soundIn(root);
    return root.child("pnpm-workspace.yaml") != null
        || (manifest != null && manifest.json().has("workspaces"));
  }

  public boolean ignoresALink(List<DiskEntry> entries) {
    for (DiskEntry entry : entries) {
      if (entry.isLink() && isIgnored(entry)) {
        return true;
      }
    }
    return false;
  }

  public boolean isIgnored(DiskEntry entry) {
    IgnoredPaths ignore = project.config().ignore();
    if (ignore.isEmpty()) {
      return false;
    }
    String path = configFolder.pathTo(entry);
    return ignore.covers(path) && !(entry.isFolder() && ignore.mayBringBackFrom(path));
  }

  /** Whether {@code ignore} matches a path below a folder, be it there or not. */
  public boolean isIgnored(DiskEntry folder, String relative) {
    String above = configFolder.pathTo(folder);
    return project.config().ignore().covers(above.isEmpty() ? relative : above + "/" + relative);
  }

  /** A path as diagnostics give it: from the project's folder. */
  public String shown(DiskEntry entry) {
    return entry == folder ? "." : folder.pathTo(entry);
  }

  public Finding unreadable(DiskEntry entry) {
    return PackageJson.unreadable(shown(entry));
  }

  /** The advice that gives the line of configuration which ships this file or folder. */
  public String adviceToShip(String key, DiskEntry entry) {
    return "To ship it, " + lineFor(key, entry) + ".";
  }

  /** As in: add "assets": ["a/**"] to .pkgrc */
  public String lineFor(String key, DiskEntry entry) {
    String below = entry.isFolder() && !key.equals("ignore") ? "/**" : "";
    String line =
        "\""
            + key
            + "\": ["
            + new JsonPrimitive(Glob.escape(configFolder.pathTo(entry)) + below)
            + "]";
    String configName = project.config().rules().file();
    return "add "
        + (configName.endsWith(PackageJson.FILE_NAME) ? "\"pkg\": {" + line + "}" : line)
        + " to "
        + configName;
  }

  /** The app in whose node_modules the project is installed, if it is. */
  public @Nullable DiskEntry host() {
    return project.host() == null ? null : folder.locate(project.host());
  }
}
