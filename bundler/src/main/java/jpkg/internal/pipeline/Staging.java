package jpkg.internal.pipeline;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Makes a set of outputs appear together or not at all. Each is written beside its place and then
 * renamed. A failure or an interrupt leaves nothing new behind, not even a folder.
 */
final class Staging implements AutoCloseable {
  /** Fills a new, empty file. */
  interface Writer {
    void writeTo(FileChannel file) throws IOException;
  }

  private final Map<Path, Path> staged = new TreeMap<>();
  private final Deque<Path> toRemove = new ArrayDeque<>();
  private final Thread onInterrupt = new Thread(this::discard);
  private boolean discarded;

  Staging() {
    Runtime.getRuntime().addShutdownHook(onInterrupt);
  }

  void write(Path output, boolean executable, Writer writer) throws IOException {
    try (FileChannel file = create(output, executable)) {
      writer.writeTo(file);
    } catch (IOException e) {
      throw naming(output, e);
    }
  }

  /** A name for a file beside the output, which goes when this closes. */
  synchronized Path scratchBeside(Path output) throws IOException {
    requireOpen();
    return temporaryBeside(output);
  }

  /** Where an output's bytes are now. A later write leaves those in place until this closes. */
  synchronized Path locate(Path output) {
    return staged.getOrDefault(output, output);
  }

  /** Puts all that has been written in place, or else restores what stood there. */
  synchronized void commit() throws IOException {
    requireOpen();
    Map<Path, @Nullable Path> replaced = new HashMap<>();
    for (Map.Entry<Path, Path> each : staged.entrySet()) {
      Path output = each.getKey();
      try {
        boolean isNew = !Files.exists(output, LinkOption.NOFOLLOW_LINKS);
        Path backup = isNew ? null : backUp(output);
        Files.move(each.getValue(), output, ATOMIC_MOVE);
        if (isNew || backup != null) {
          replaced.put(output, backup);
        }
      } catch (IOException e) {
        restore(replaced);
        throw naming(output, e);
      }
    }
    staged.clear();
  }

  @Override
  public void close() {
    discard();
    try {
      Runtime.getRuntime().removeShutdownHook(onInterrupt);
    } catch (IllegalStateException exiting) {
      // The hook is running, and finds nothing left to do.
    }
  }

  private synchronized FileChannel create(Path output, boolean executable) throws IOException {
    requireOpen();
    makeFolders(output.getParent());
    Path temporary = temporaryBeside(output);
    staged.put(output, temporary);
    // A mode given at creation obeys the umask.
    FileAttribute<?>[] mode =
        executable && output.getFileSystem().supportedFileAttributeViews().contains("posix")
            ? new FileAttribute<?>[] {
              PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwxrwxrwx"))
            }
            : new FileAttribute<?>[0];
    return FileChannel.open(temporary, Set.of(CREATE_NEW, READ, WRITE), mode);
  }

  private void makeFolders(@Nullable Path folder) throws IOException {
    if (folder != null && !Files.isDirectory(folder)) {
      makeFolders(folder.getParent());
      toRemove.push(Files.createDirectories(folder));
    }
  }

  private Path temporaryBeside(Path output) {
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    toRemove.push(output.resolveSibling("." + unique + ".jpkg-tmp"));
    return toRemove.getFirst();
  }

  /** A second name for the file; none on a file system without hard links. */
  private @Nullable Path backUp(Path output) {
    try {
      return Files.createLink(temporaryBeside(output), output);
    } catch (IOException | UnsupportedOperationException e) {
      return null;
    }
  }

  private static void restore(Map<Path, @Nullable Path> replaced) throws IOException {
    for (Map.Entry<Path, @Nullable Path> each : replaced.entrySet()) {
      if (each.getValue() == null) {
        Files.delete(each.getKey());
      } else {
        Files.move(each.getValue(), each.getKey(), ATOMIC_MOVE);
      }
    }
  }

  /** Folders that hold a committed output are not empty, so they stay. */
  private synchronized void discard() {
    discarded = true;
    while (!toRemove.isEmpty()) {
      boolean unused = toRemove.pop().toFile().delete();
    }
  }

  private void requireOpen() throws IOException {
    if (discarded) {
      throw new InterruptedIOException("the build was interrupted");
    }
  }

  /** Blames the output for a failure that names no file, or only a temporary one. */
  private static IOException naming(Path output, IOException failure) {
    String reason = failure.getMessage();
    if (failure instanceof FileSystemException named) {
      if (!String.valueOf(named.getFile()).endsWith(".jpkg-tmp")) {
        return failure;
      }
      reason = named.getReason() == null ? "the system refused" : named.getReason();
    }
    var blamed = new FileSystemException(output.toString(), null, "can't write it: " + reason);
    blamed.initCause(failure);
    return blamed;
  }
}
