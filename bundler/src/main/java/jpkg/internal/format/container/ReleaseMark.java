package jpkg.internal.format.container;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import jpkg.internal.format.BinaryFile;

/**
 * The words by which a later build knows the files of a release, and leaves them out of the app.
 */
public final class ReleaseMark {
  public static final String COMMENT = "made by jpkg";

  /** The list of a release's files. Small files are worth a look only beside one. */
  public static final String INDEX = "release.json";

  private static final int HEAD_SIZE = 1024;

  private ReleaseMark() {}

  /** Each kind of file has the mark in a place of its own, so one that only quotes it has none. */
  public static boolean isReleaseFile(Path path) {
    try {
      var file = BinaryFile.of(path);
      String head = text(file, 0, Math.min(file.size(), HEAD_SIZE));
      if (head.startsWith("PK")) {
        return text(file, file.size() - COMMENT.length(), COMMENT.length()).equals(COMMENT);
      }
      String gzipOrDeb = "(!<arch>\n.{124})?\\x1f\\x8b.{8}" + COMMENT + "\\x00";
      String xz = "\\xfd7zXZ.*comment=" + COMMENT;
      String script = "(#!/bin/sh\n)?# " + COMMENT;
      String json = "(\\{\\s*|index\\.json\\x00.*)\"(##|generator)\": ?\"" + COMMENT;
      String sbom = "\\{\\s*\"bomFormat\".*\"tools\".{0,100}\"name\": \"jpkg\"";
      return Pattern.compile(String.join("|", gzipOrDeb, xz, script, json, sbom), Pattern.DOTALL)
          .matcher(head)
          .lookingAt();
    } catch (IOException tooShortOrUnreadable) {
      return false;
    }
  }

  private static String text(BinaryFile file, long offset, long length) throws IOException {
    return new String(file.read(offset, length).toBytes(), ISO_8859_1);
  }
}
