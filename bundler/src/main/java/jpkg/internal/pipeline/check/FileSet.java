package jpkg.internal.pipeline.check;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Real files, folders and links to copy, with all that the links lead to. */
final class FileSet {
  /** What may be copied of a folder that isn't the app's own. */
  private static final int MOST_FILES = 20_000;

  private static final long MOST_BYTES = 500L << 20;

  private final SortedSet<Path> paths = new TreeSet<>();
  private final Set<Path> entered = new HashSet<>();
  private final Predicate<Path> isLeftOut;

  FileSet(Predicate<Path> isLeftOut) {
    this.isLeftOut = isLeftOut;
  }

  SortedSet<Path> paths() {
    return paths;
  }

  /** Adds a path with all that is below it. */
  void addTree(Path path) throws IOException {
    if (add(path) && Files.isDirectory(path)) {
      addChildren(path.toRealPath());
    }
  }

  /** Adds a path and the way to it, but nothing that is in it. Says whether it could. */
  boolean add(Path path) throws IOException {
    Path parent = path.getParent();
    if (parent == null) {
      return true;
    }
    if (!add(parent) || !Files.isDirectory(parent)) {
      return false;
    }
    Path entry = parent.toRealPath().resolve(path.getFileName());
    if (isLeftOut.test(entry) || !isCopiable(entry)) {
      return false;
    }
    if (paths.add(entry) && Files.isSymbolicLink(entry)) {
      add(targetOf(entry));
    }
    return true;
  }

  private void addChildren(Path folder) throws IOException {
    if (!entered.add(folder)) {
      return;
    }
    for (Path child : childrenOf(folder)) {
      if (Files.isSymbolicLink(child)) {
        addLink(child);
      } else if (!isLeftOut.test(child) && isCopiable(child)) {
        paths.add(child);
        if (Files.isDirectory(child)) {
          addChildren(child);
        }
      }
    }
  }

  /** A link may lead to a whole disk of data, which is then an empty folder in the copy. */
  void addLink(Path link) throws IOException {
    if (add(link) && Files.isDirectory(link)) {
      Path target = link.toRealPath();
      if (!entered.contains(target) && (Subject.isInstalled(link) || isSmall(target))) {
        addChildren(target);
      }
    }
  }

  /** Whether copying what this set lacks of a folder is quick. */
  boolean isSmall(Path folder) throws IOException {
    var left = new ArrayDeque<>(List.of(folder));
    long bytes = 0;
    for (int count = 0; !left.isEmpty(); count++) {
      Path path = left.remove();
      if (entered.contains(path) || isLeftOut.test(path) || Files.isSymbolicLink(path)) {
        continue;
      }
      left.addAll(childrenOf(path));
      bytes += path.toFile().length();
      if (count + left.size() > MOST_FILES || bytes > MOST_BYTES) {
        return false;
      }
    }
    return true;
  }

  static Path targetOf(Path link) throws IOException {
    return link.resolveSibling(Files.readSymbolicLink(link)).normalize();
  }

  /** Whether a path names a device or the like, for which no copy can stand. */
  static boolean isDevice(Path path) {
    return path.toString().matches("/(dev(?!/shm)|proc|sys)(/.*)?");
  }

  private static boolean isCopiable(Path path) {
    return !isDevice(path)
        && (Files.isDirectory(path)
            || Files.isSymbolicLink(path)
            || (Files.isRegularFile(path) && Files.isReadable(path)));
  }

  static List<Path> childrenOf(Path folder) throws IOException {
    if (!Files.isDirectory(folder) || !Files.isReadable(folder)) {
      return List.of();
    }
    try (Stream<Path> children = Files.list(folder)) {
      return children.toList();
    }
  }
}
