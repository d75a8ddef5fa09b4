package jpkg.internal.format.container;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Path;
import jpkg.internal.format.BinaryFile;

/** The comment by which a later build knows jpkg's archives, and leaves them out of the app. */
public final class ReleaseMark {
  public static final String COMMENT = "made by jpkg";
  private static final int GZIP_COMMENT_START = 10;

  private ReleaseMark() {}

  /** A gzip file has its comment at the start, and a zip file at the end. */
  public static boolean isReleaseArchive(Path path) {
    try {
      var file = BinaryFile.of(path);
      return (holds(file, 0, "\u001f\u008b") && holds(file, GZIP_COMMENT_START, COMMENT + '\0'))
          || (holds(file, 0, "PK") && holds(file, file.size() - COMMENT.length(), COMMENT));
    } catch (IOException tooShortOrUnreadable) {
      return false;
    }
  }

  private static boolean holds(BinaryFile file, long offset, String text) throws IOException {
    return new String(file.read(offset, text.length()).toBytes(), ISO_8859_1).equals(text);
  }
}
