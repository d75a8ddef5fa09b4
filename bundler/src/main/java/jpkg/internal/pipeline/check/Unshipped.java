package jpkg.internal.pipeline.check;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jpkg.internal.pipeline.check.FileUse.Access;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.walker.node.NodeWalker;

/**
 * What an app used of its project under plain Node, and the executable doesn't hold. Paths are
 * real, and sorted.
 *
 * @param lacking files, and folders that were listed, which could ship
 * @param secrets files that stay out on purpose
 * @param data the operator's other files, which stay out too
 */
record Unshipped(List<Path> lacking, List<Path> secrets, List<Path> data) {
  /** {@code isUsers} tells what the app was given to work on, which is no part of it. */
  static Unshipped of(
      Subject subject, List<FileUse> uses, OperatorFiles operators, Predicate<Path> isUsers)
      throws IOException {
    var written = new HashSet<Path>();
    uses.stream()
        .filter(use -> use.access() == Access.WRITE)
        .forEach(use -> written.add(use.file()));
    var unshipped = new TreeSet<Path>();
    for (FileUse use : uses) {
      boolean exists =
          use.access() == Access.LIST
              ? Files.isDirectory(use.file())
              : use.access() == Access.READ && Files.isRegularFile(use.file());
      // A command's working folder is its user's.
      if (exists && (subject.isServer() || !use.relative()) && !written.contains(use.file())) {
        Path file = use.file().toRealPath();
        if (subject.owns(file)
            && !subject.ships(file)
            && !isUsers.test(file)
            // The app around an installed package is no part of it.
            && (subject.project().host() == null || Subject.isInstalled(file))
            && suits(subject, file)) {
          unshipped.add(file);
        }
      }
    }
    // A folder that the app writes into holds its data, and one with named files needs no line of
    // its own.
    unshipped.removeAll(
        Stream.concat(written.stream(), unshipped.stream())
            .map(Path::getParent)
            .filter(Objects::nonNull)
            .toList());
    var sorted = new Unshipped(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (Path file : unshipped) {
      if (!operators.includes(file)) {
        sorted.lacking.add(file);
      } else {
        (NodeWalker.isSecret(file) ? sorted.secrets : sorted.data).add(file);
      }
    }
    return sorted;
  }

  /** An executable for another platform rightly lacks this one's native code. */
  private static boolean suits(Subject subject, Path file) {
    Path installed = Subject.packageOf(file);
    boolean isNative =
        file.toString().endsWith(".node")
            || (installed != null && PackageJson.readIfSound(installed).json().has("os"));
    return !isNative || subject.startsHere();
  }

  /** The uses, with each file that the app only looked for, or saw in a listing, as one it read. */
  static List<FileUse> withGlances(Subject subject, List<FileUse> uses) throws IOException {
    var all = new ArrayList<>(uses);
    for (FileUse use : uses) {
      if (!subject.owns(use.file()) || Subject.isInstalled(use.file())) {
        continue;
      }
      if (use.glances()) {
        all.add(new FileUse(Access.READ, use.file(), use.relative()));
      } else if (use.access() == Access.LIST
          && !subject.project().folder().startsWith(use.file())) {
        for (Path child : FileSet.childrenOf(use.file())) {
          all.add(
              new FileUse(
                  Files.isDirectory(child) ? Access.LIST : Access.READ, child, use.relative()));
        }
      }
    }
    return all;
  }
}
