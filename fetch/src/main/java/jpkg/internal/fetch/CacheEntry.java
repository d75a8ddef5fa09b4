package jpkg.internal.fetch;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;

/**
 * A folder in the cache that appears by rename, whole or not at all. Of the threads and processes
 * that want it at once, one fills it and the others wait.
 */
public final class CacheEntry {
  /** Makes an entry's contents. */
  public interface Filler {
    /** Both folders are empty. What is put in {@code files} is kept, and {@code scratch} is not. */
    void fill(Path files, Path scratch) throws IOException;
  }

  /** File locks belong to a whole process, so its threads need locks of their own. */
  private static final Map<Path, Object> THREAD_LOCKS = new ConcurrentHashMap<>();

  private final Path folder;
  private final FetchListener listener;

  public CacheEntry(Path folder, FetchListener listener) {
    this.folder = folder;
    this.listener = listener;
  }

  public Path files() {
    return folder.resolve("files");
  }

  /** Whether it is there and undamaged. This costs a look at each file's size and time. */
  public boolean isWhole() {
    return Seal.holds(files(), folder.resolve("seal"));
  }

  /** Returns {@link #files}, after filling the entry if it was missing or damaged. */
  public Path ensure(Filler filler) {
    return isWhole() ? files() : fillLocked(filler, false);
  }

  /** Fills it anew. If that fails, it stays as it was. */
  Path replace(Filler filler) {
    return fillLocked(filler, true);
  }

  private Path fillLocked(Filler filler, boolean evenIfWhole) {
    try {
      Path parent = Files.createDirectories(folder.resolve("..").normalize()).toRealPath();
      CacheFolder.keepOutOfProjects(parent);
      Path lockFile = parent.resolve("." + folder.getFileName() + ".lock");
      synchronized (THREAD_LOCKS.computeIfAbsent(lockFile, unused -> new Object())) {
        try (FileChannel lock = FileChannel.open(lockFile, CREATE, WRITE)) {
          acquire(lock);

          if (evenIfWhole || !isWhole()) {
            fill(filler, parent.resolve("." + folder.getFileName() + ".partial"));
          }
        }
      }
      return files();
    } catch (IOException e) {
      throw new Failure(
          DiagnosticId.CACHE_UNWRITABLE,
          "can't write " + folder + ": " + ErrorText.describe(e),
          "Check the folder's permissions and the free space, or set JPKG_CACHE to another folder.");
    }
  }

  private void acquire(FileChannel lock) throws IOException {
    if (lock.tryLock() == null) {
      String what = "Waiting for another jpkg to fetch " + folder.getFileName();
      listener.started(what);
      try {
        lock.lock();
      } finally {
        listener.finished(what);
      }
    }
  }

  private void fill(Filler filler, Path partial) throws IOException {
    deleteTree(partial); // What a killed build left.
    try {
      Path next = partial.resolve("next");
      Path files = Files.createDirectories(next.resolve("files"));
      filler.fill(files, Files.createDirectory(partial.resolve("scratch")));
      Seal.write(files, next.resolve("seal"));
      if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
        Files.move(folder, partial.resolve("old"), StandardCopyOption.ATOMIC_MOVE);
      }
      Files.move(next, folder, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      deleteTree(partial);
    }
  }

  private static void deleteTree(Path root) throws IOException {
    if (Files.exists(root, LinkOption.NOFOLLOW_LINKS)) {
      try (Stream<Path> walk = Files.walk(root)) {
        for (Path path : walk.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(path);
        }
      }
    }
  }
}
