package jpkg.internal.pipeline.check;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The temporary folder of a check. Every run takes place at the same paths in it, and sees a copy
 * of each real file at that file's whole path, so that {@code ..} and links lead where they did.
 */
final class Scratch implements Closeable {
  /** Short, since apps make sockets in here, whose paths may have about 100 bytes. */
  private static final int NAME_LENGTH = 17;

  private final Path folder;

  Scratch(Map<String, String> environment) throws IOException {
    String named = environment.getOrDefault("TMPDIR", "");
    Path temporary = Path.of(named.isEmpty() ? System.getProperty("java.io.tmpdir") : named);
    Path made = Files.createTempDirectory(temporary.toRealPath(), "jpkg-check-");
    String name = made.getFileName().toString();
    folder = Files.move(made, made.resolveSibling(name.substring(0, NAME_LENGTH)));
  }

  Path folder() {
    return folder;
  }

  /** Holds all that the present run may change. */
  Path stage() {
    return folder.resolve("run");
  }

  Path home() {
    return stage().resolve("home");
  }

  Path temporary() {
    return stage().resolve("tmp");
  }

  private Path disk() {
    return stage().resolve("disk");
  }

  /** Where a run has its copy of an absolute path. A drive of Windows becomes a folder. */
  Path copyOf(Path real) {
    return disk()
        .resolve(real.getRoot().toString().replaceAll("[:/]|^\\\\+", ""))
        .resolve(real.getRoot().relativize(real));
  }

  /** Undoes {@link #copyOf}; nothing for a path that is no copy. */
  Optional<Path> originalOf(Path copy) {
    if (!copy.startsWith(disk())) {
      return Optional.empty();
    }
    String rest = disk().relativize(copy).toString();
    return Optional.of(
        Path.of(
            File.separatorChar == '/' ? "/" + rest : rest.replaceFirst("^(\\w)(\\\\|$)", "$1:/")));
  }

  /** Writes one of this package's scripts out. */
  Path install(String script) throws IOException {
    try (InputStream source = Objects.requireNonNull(Scratch.class.getResourceAsStream(script))) {
      return Files.write(folder.resolve(script), source.readAllBytes());
    }
  }

  /** What is in a folder here, even if the app has locked it. A link has nothing in it. */
  List<Path> childrenOf(Path path) throws IOException {
    if (!path.normalize().startsWith(folder)) {
      throw new IllegalArgumentException(path + " is not the check's own");
    }
    // Java takes a junction of Windows for a folder, though its real path tells.
    if (!Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS) || !path.toRealPath().equals(path)) {
      return List.of();
    }
    File file = path.toFile();
    if (!(file.canRead() && file.canWrite() && file.canExecute())) {
      file.setReadable(true);
      file.setWritable(true);
      file.setExecutable(true);
    }
    try (Stream<Path> children = Files.list(path)) {
      return children.toList();
    }
  }

  void delete(Path path) throws IOException {
    for (Path child : childrenOf(path)) {
      delete(child);
    }
    try {
      Files.deleteIfExists(path);
    } catch (AccessDeniedException readOnlyOnWindows) {
      Files.setAttribute(path, "dos:readonly", false, LinkOption.NOFOLLOW_LINKS);
      Files.delete(path);
    }
  }

  @Override
  public void close() throws IOException {
    delete(folder);
  }
}
