package jpkg.internal.inspect;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import jpkg.internal.format.BinaryFile;
import jpkg.internal.format.FormatException;
import jpkg.internal.format.container.CompactFile;

/**
 * The file that holds the app: the given one, or a temporary one if that is compact.
 *
 * @param size of {@code file}
 */
record PlainForm(Path given, long givenSize, Path file, long size) implements Closeable {
  static PlainForm of(Path given) throws IOException {
    var binary = BinaryFile.of(given);
    CompactFile compact = CompactFile.in(binary).orElse(null);
    if (compact == null) {
      return new PlainForm(given, binary.size(), given, binary.size());
    }
    Path unpacked = Files.createTempFile("jpkg-unpacked", "");
    unpacked.toFile().deleteOnExit();
    try {
      compact.unpack(unpacked);
      return new PlainForm(given, binary.size(), unpacked, Files.size(unpacked));
    } catch (IOException e) {
      Files.delete(unpacked);
      // A full disk is no damage.
      throw e instanceof FormatException
          ? e
          : new FileSystemException(unpacked.toString(), null, "can't write it: " + e.getMessage());
    }
  }

  boolean isUnpacked() {
    return !file.equals(given);
  }

  @Override
  public void close() throws IOException {
    if (isUnpacked()) {
      Files.deleteIfExists(file);
    }
  }
}
