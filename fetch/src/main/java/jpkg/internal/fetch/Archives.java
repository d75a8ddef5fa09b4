package jpkg.internal.fetch;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.zip.GZIPInputStream;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;

/** Unpacks zip and gzipped tar archives that hold one top folder. */
public final class Archives {
  private static final int BUFFER = 1 << 16;

  private final Path archive;
  private final Path folder;

  private Archives(Path archive, Path folder) {
    this.archive = archive;
    this.folder = folder.toAbsolutePath().normalize();
  }

  /**
   * Writes the wanted members into the folder. Their names lose the top folder. A link is written
   * as a copy of the file that it names, which every host can do, and any other link is left out.
   */
  public static void unpack(Path archive, Path folder, Predicate<String> wanted)
      throws IOException {
    new Archives(archive, folder).unpack(wanted);
  }

  private void unpack(Predicate<String> wanted) throws IOException {
    Map<Path, Path> links = new LinkedHashMap<>();
    try (InputStream file = Files.newInputStream(archive);
        ArchiveInputStream<?> in = read(() -> open(file))) {
      for (ArchiveEntry entry; (entry = read(in::getNextEntry)) != null; ) {
        String name = withoutTop(entry.getName());
        if (entry.isDirectory() || name.isEmpty() || !wanted.test(name)) {
          continue;
        }
        Path path = inside(name);
        Files.createDirectories(path.resolve("..").normalize());
        if (entry instanceof TarArchiveEntry tar && tar.isSymbolicLink()) {
          links.put(path, path.resolveSibling(tar.getLinkName()).normalize());
        } else if (entry instanceof TarArchiveEntry tar && tar.isLink()) {
          links.put(path, inside(withoutTop(tar.getLinkName())));
        } else {
          write(in, entry, path);
        }
      }
    }
    for (Map.Entry<Path, Path> link : links.entrySet()) {
      if (link.getValue().startsWith(folder) && Files.isRegularFile(link.getValue())) {
        Files.copy(link.getValue(), link.getKey());
      }
    }
  }

  private ArchiveInputStream<?> open(InputStream file) throws IOException {
    return archive.toString().endsWith(".zip")
        ? new ZipArchiveInputStream(new BufferedInputStream(file, BUFFER))
        : new TarArchiveInputStream(new GZIPInputStream(file, BUFFER), "UTF-8");
  }

  private void write(InputStream in, ArchiveEntry entry, Path path) throws IOException {
    byte[] buffer = new byte[BUFFER];
    try (OutputStream out = Files.newOutputStream(path)) {
      for (int count; (count = read(() -> in.read(buffer))) >= 0; ) {
        out.write(buffer, 0, count);
      }
    }
    if (entry instanceof TarArchiveEntry tar) {
      path.toFile().setExecutable((tar.getMode() & 0111) != 0, false);
      // make compares these times, and the cache tells a later write by them.
      Files.setLastModifiedTime(path, tar.getLastModifiedTime());
    }
  }

  private static String withoutTop(String name) {
    int slash = name.indexOf('/', name.startsWith("./") ? 2 : 0);
    return slash < 0 ? "" : name.substring(slash + 1);
  }

  private Path inside(String name) {
    try {
      Path path = folder.resolve(name).normalize();
      if (path.startsWith(folder) && !path.equals(folder)) {
        return path;
      }
    } catch (InvalidPathException e) {
      throw damaged("its member " + name + " can't exist here");
    }
    throw damaged("its member " + name + " lies outside it");
  }

  private interface Read<T> {
    T run() throws IOException;
  }

  /** Keeps a bad archive apart from a full disk, which fails the writes. */
  private <T> T read(Read<T> step) {
    try {
      return step.run();
    } catch (IOException e) {
      throw damaged(ErrorText.describe(e));
    }
  }

  private Failure damaged(String why) {
    return new Failure(
        DiagnosticId.DAMAGED_ARCHIVE,
        "can't unpack " + archive.getFileName() + ": " + why,
        "Check the mirror or registry that served it.");
  }
}
