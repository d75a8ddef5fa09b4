package jpkg.internal.inspect;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import jpkg.internal.format.BinaryFile;
import jpkg.internal.format.ExecutableFormats;
import jpkg.internal.format.FormatException;
import jpkg.internal.format.Span;
import jpkg.internal.format.container.CompactFile;
import jpkg.internal.format.container.Container;
import jpkg.internal.format.container.Containers;
import org.jspecify.annotations.Nullable;

/**
 * The file that holds the app: the given one, or a temporary one if that is compact.
 *
 * @param size of {@code file}
 * @param stubFormat absent unless it has been unpacked
 */
record PlainForm(Path given, long givenSize, Path file, long size, @Nullable String stubFormat)
    implements Closeable {
  static PlainForm of(Path given) throws IOException {
    var binary = BinaryFile.of(given);
    CompactFile compact = CompactFile.in(binary).orElse(null);
    if (compact == null) {
      return new PlainForm(given, binary.size(), given, binary.size(), null);
    }
    Path unpacked = Files.createTempFile("jpkg-unpacked", "");
    unpacked.toFile().deleteOnExit();
    try {
      compact.unpack(unpacked);
      return new PlainForm(given, binary.size(), unpacked, Files.size(unpacked), compact.format());
    } catch (IOException e) {
      Files.delete(unpacked);
      // A full disk is no damage.
      throw e instanceof FormatException
          ? e
          : new FileSystemException(unpacked.toString(), null, "can't write it: " + e.getMessage());
    }
  }

  boolean isUnpacked() {
    return stubFormat != null;
  }

  /** A JVM app's stub holds a backpack, and no executable around that. */
  Optional<Container.Payload> payload() throws IOException {
    return stubFormat != null && ExecutableFormats.of(BinaryFile.of(file)).isEmpty()
        ? Optional.of(new Bare(stubFormat, List.of(new Span(0, size))))
        : Containers.open(BinaryFile.of(file));
  }

  private record Bare(String format, List<Span> pieces) implements Container.Payload {
    /** The backpack states them. */
    @Override
    public List<String> runtimeOptions() {
      return List.of();
    }

    /** Unpacking has checked all that lies around it. */
    @Override
    public void verify(byte[] backpackDigest) {}
  }

  @Override
  public void close() throws IOException {
    if (isUnpacked()) {
      Files.deleteIfExists(file);
    }
  }
}
