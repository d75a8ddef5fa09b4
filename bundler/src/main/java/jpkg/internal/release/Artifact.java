package jpkg.internal.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import jpkg.internal.fetch.Platform;
import org.jspecify.annotations.Nullable;

/**
 * One file of a release.
 *
 * @param format as {@code release.json} names it
 * @param platform absent for a file that serves all. Those are written last, and in their order, so
 *     they may ask for the checksum of any file before them
 */
public record Artifact(String name, String format, @Nullable Platform platform, Maker maker) {
  static final String EXECUTABLE = "executable";

  /** Writes the file. It may close the stream. */
  public interface Maker {
    void write(Shelf shelf, OutputStream out) throws IOException;
  }

  /** Makes the text of a file. */
  interface Text {
    String of(Shelf shelf) throws IOException;
  }

  static Artifact text(String name, String format, @Nullable Platform platform, Text text) {
    return new Artifact(
        name, format, platform, (shelf, out) -> out.write(text.of(shelf).getBytes(UTF_8)));
  }

  public boolean isProgram() {
    return format.equals(EXECUTABLE) || name.equals("install.sh");
  }
}
