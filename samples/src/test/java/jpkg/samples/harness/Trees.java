package jpkg.samples.harness;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Whole folders. Links are never followed. */
public final class Trees {
  private Trees() {}

  /** The folder and all below it, parents first. */
  public static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.sorted().toList();
    }
  }

  /** Copies what {@code from} holds into {@code to}, which it returns. */
  public static Path copy(Path from, Path to) throws IOException {
    for (Path source : list(from)) {
      Path target = to.resolve(from.relativize(source));
      if (Files.isDirectory(source, NOFOLLOW_LINKS)) {
        Files.createDirectories(target);
      } else {
        Files.copy(source, target, NOFOLLOW_LINKS, COPY_ATTRIBUTES);
      }
    }
    return to;
  }

  public static void delete(Path folder) throws IOException {
    // A test may work a path out from what an app has printed.
    if (!folder.equals(folder.normalize())) {
      throw new IllegalArgumentException("refusing to delete " + folder);
    }
    List<Path> paths = list(folder);
    for (int i = paths.size() - 1; i >= 0; i--) {
      Files.delete(paths.get(i));
    }
  }
}
