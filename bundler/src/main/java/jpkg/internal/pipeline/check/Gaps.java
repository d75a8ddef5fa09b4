package jpkg.internal.pipeline.check;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Stream;
import jpkg.internal.inspect.Contents;
import jpkg.internal.pipeline.check.FileUse.Access;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.vfs.SlashPaths;
import jpkg.internal.walker.node.NodeWalker;
import org.jspecify.annotations.Nullable;

/**
 * What an app used of its project and the executable lacks. Paths are real, and sorted.
 *
 * @param files files, and folders that were listed, which could ship
 * @param secrets files that stay out on purpose
 * @param data what a server keeps in its home, and so stays out too
 */
record Gaps(List<Path> files, List<Path> secrets, List<Path> data) {
  /**
   * Compares.
   *
   * @param root the folder on this disk from which the executable's paths count
   * @param inputs what the user gave the app to work on, which is no part of it
   * @param isServer whether the working folder is the app's own, as a command's is not
   */
  static Gaps of(
      List<FileUse> uses, Path root, Contents contents, List<Path> inputs, boolean isServer)
      throws IOException {
    var written = new HashSet<Path>();
    uses.stream()
        .filter(use -> use.access() == Access.WRITE)
        .forEach(use -> written.add(use.file()));
    var lacking = new TreeSet<Path>();
    for (FileUse use : uses) {
      boolean exists =
          use.access() == Access.LIST
              ? Files.isDirectory(use.file())
              : Files.isRegularFile(use.file());
      if (exists && (isServer || !use.relative()) && !written.contains(use.file())) {
        Path file = use.file().toRealPath();
        if (belongsTo(root, file)
            && inputs.stream().noneMatch(file::startsWith)
            && !contents.holds(SlashPaths.relative(root, file))) {
          lacking.add(file);
        }
      }
    }
    // A folder that the app writes into holds its data, and one with named files needs no line of
    // its own.
    lacking.removeAll(
        Stream.concat(written.stream(), lacking.stream())
            .map(Path::getParent)
            .filter(Objects::nonNull)
            .toList());
    var files = new ArrayList<Path>();
    var secrets = new ArrayList<Path>();
    var data = new ArrayList<Path>();
    for (Path file : lacking) {
      if (packageOf(file) != null) {
        files.add(file);
      } else if (NodeWalker.isSecret(file)) {
        secrets.add(file);
      } else {
        (isServer && isData(root.relativize(file)) ? data : files).add(file);
      }
    }
    return new Gaps(files, secrets, data);
  }

  /** A route may be called logs, so a script never counts. */
  private static boolean isData(Path file) {
    return NodeWalker.isData(file) && !file.toString().matches(".*\\.[cm]?[jt]sx?");
  }

  /** The folder of the installed package that holds the file, if one does. */
  static @Nullable Path packageOf(Path file) {
    for (int i = file.getNameCount() - 2; i >= 0; i--) {
      if (file.getName(i).toString().equals(Resolver.NODE_MODULES)) {
        String name = file.getName(i + 1).toString();
        int end = i + (name.startsWith("@") ? 3 : 2);
        return name.startsWith(".") || end > file.getNameCount()
            ? null
            : file.getRoot().resolve(file.subpath(0, end));
      }
    }
    return null;
  }

  /** Packages may be hoisted to a folder above all that ships. */
  private static boolean belongsTo(Path root, Path file) {
    for (Path above = root; above != null; above = above.getParent()) {
      if (file.startsWith(above.resolve(Resolver.NODE_MODULES))) {
        return true;
      }
    }
    return file.startsWith(root);
  }
}
