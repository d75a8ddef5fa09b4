package jpkg.internal.config.node.start;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jpkg.internal.config.node.start.Frameworks.Framework;
import jpkg.internal.config.node.start.Frameworks.Reach;
import jpkg.internal.model.node.FrameworkOutput;
import jpkg.internal.model.node.Server;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.PackageJson;
import org.jspecify.annotations.Nullable;

/**
 * A framework's production output, as it was found in a project.
 *
 * @param server absent if a command starts it
 */
record FrameworkBuild(Framework framework, DiskEntry output, @Nullable DiskEntry server) {
  private static final int MARKER_HEAD = 1 << 16;

  /** The rows whose packages the project declares. */
  static List<Framework> declaredIn(PackageJson manifest) {
    var declared = new ArrayList<>(manifest.table("dependencies").keySet());
    declared.addAll(manifest.table("devDependencies").keySet());
    return Frameworks.TABLE.stream()
        .filter(row -> row.packages().stream().anyMatch(declared::contains))
        .toList();
  }

  /** The builds that a project holds, in the table's order. */
  static List<FrameworkBuild> in(DiskEntry project, PackageJson manifest) {
    var builds = new ArrayList<FrameworkBuild>();
    for (Framework row : declaredIn(manifest)) {
      DiskEntry output = outputOf(row, project);
      DiskEntry server = output == null ? null : serverOf(row, output);
      if (output != null && (server != null || row.server() == null)) {
        builds.add(new FrameworkBuild(row, output, server));
      }
    }
    return builds;
  }

  private static @Nullable DiskEntry outputOf(Framework row, DiskEntry project) {
    var folders = new ArrayList<>(project.children());
    folders.sort(Comparator.comparing(each -> !each.name().equals(row.output())));
    for (DiskEntry folder : folders) {
      DiskEntry marker = folder.isFolder() ? folder.find(row.marker()) : null;
      // Sources can have the markers' names, but a framework's output has a client too.
      boolean likely =
          folder.name().equals(row.output())
              || row.marker().endsWith(".json")
              || folder.child("client") != null;
      if (marker != null && marker.isFile() && likely) {
        String text = new String(marker.head(MARKER_HEAD), UTF_8);
        return row.unfit() != null && Pattern.compile(row.unfit()).matcher(text).find()
            ? null
            : folder;
      }
    }
    return null;
  }

  /** In a monorepo the copy of the checkout starts further up, and the server lies deeper. */
  private static @Nullable DiskEntry serverOf(Framework row, DiskEntry output) {
    String path = row.server();
    if (path == null || row.reach() != Reach.CHECKOUT) {
      return path == null ? null : output.find(path);
    }
    DiskEntry project = output.folder();
    for (DiskEntry top = project; top != null; top = top.parent()) {
      String way = top == project ? "/" : "/" + top.pathTo(project) + "/";
      DiskEntry server = output.find(path.replace("/", way));
      if (server != null) {
        return server;
      }
    }
    return null;
  }

  /**
   * What this build makes of a server.
   *
   * @param home its package, or the root of a workspace that starts it
   * @param ownServer false for one that the user wrote
   */
  Server serve(Path home, boolean ownServer) {
    Path project = output.folder().path();
    Path checkout = project;
    Path folder = output.path();
    Path traced = null;
    if (server != null && framework.reach() != Reach.BUNDLED) {
      traced = folder.resolve(folder.relativize(server.path()).getName(0));
      checkout = framework.reach() == Reach.CHECKOUT ? server.folder().path() : project;
    }
    Path copy = checkout.resolve(output.name());
    var placed = new LinkedHashMap<Path, Path>();
    for (String name : framework.placed()) {
      placed.put(folder.resolve(name).normalize(), copy.resolve(name).normalize());
    }
    boolean loadsTypeScript =
        framework.loaded().stream()
            .anyMatch(name -> name.endsWith("ts") && output.find(name) != null);
    var built =
        new FrameworkOutput(
            copy,
            within(copy, framework.omitted()),
            within(copy, framework.loaded()),
            within(copy, framework.emptied()),
            traced,
            placed,
            ownServer,
            loadsTypeScript ? List.of(Frameworks.CONFIG_COMPILER) : List.of(),
            Stream.concat(framework.packages().stream(), Frameworks.BUNDLERS.stream()).toList());
    if (traced == null || checkout.equals(project)) {
      return new Server(home, project, built);
    }
    // The whole copy stands for a workspace.
    return new Server(home.equals(project) ? checkout : traced, project, built);
  }

  private static List<Path> within(Path folder, List<String> names) {
    return names.stream().map(name -> folder.resolve(name).normalize()).toList();
  }
}
