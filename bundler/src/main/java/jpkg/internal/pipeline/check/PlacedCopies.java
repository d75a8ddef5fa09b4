package jpkg.internal.pipeline.check;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import jpkg.internal.model.node.Server;
import org.jspecify.annotations.Nullable;

/**
 * The folders that a framework expects its user to copy into its output, there for one run. Without
 * them the site has no styles and no scripts, and can't be used.
 */
final class PlacedCopies implements Closeable {
  /** The latest comes first, so that a folder is empty when its turn comes. */
  private final Deque<Path> made = new ArrayDeque<>();

  private final Map<Path, Path> sources = new HashMap<>();

  /** The file as its user knows it. */
  Path sourceOf(Path file) {
    return sources.getOrDefault(file, file);
  }

  void makeFor(@Nullable Server server) throws IOException {
    if (server == null || server.framework() == null) {
      return;
    }
    for (Map.Entry<Path, Path> move : server.framework().placed().entrySet()) {
      if (Files.isDirectory(move.getKey())) {
        copy(move.getKey(), move.getValue());
      }
    }
  }

  private void copy(Path from, Path to) throws IOException {
    if (Files.notExists(to, LinkOption.NOFOLLOW_LINKS) && Files.exists(from)) {
      made.push(Files.copy(from, to));
      sources.put(to, from);
    }
    if (Files.isDirectory(from, LinkOption.NOFOLLOW_LINKS)) {
      try (Stream<Path> children = Files.list(from)) {
        for (Path child : children.toList()) {
          copy(child, to.resolve(child.getFileName()));
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    for (Path copy : made) {
      try {
        Files.deleteIfExists(copy);
      } catch (DirectoryNotEmptyException holdsWhatTheAppWrote) {
        // It stays, as it would after any other run.
      }
    }
  }
}
