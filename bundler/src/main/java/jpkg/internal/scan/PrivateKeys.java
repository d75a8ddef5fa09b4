package jpkg.internal.scan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds private keys in PEM form, however the text around them quotes, comments or encodes them.
 */
public final class PrivateKeys {
  /** A key is known within so many characters from its label. */
  public static final int REACH = 2048;

  private static final String LABEL = "PRIVATE KEY";
  private static final int LONGEST_LABEL = 32;

  /** Nine bytes of the label in Base64, from its first, second and third: one is always aligned. */
  private static final List<String> ENCODED_LABELS =
      List.of("UFJJVkFURSBL", "UklWQVRFIEtF", "SVZBVEUgS0VZ");

  /** Compiled only once some text has the label. */
  private static final class Pem {
    /** A line break, be it real, escaped, in any comment, or the gap between two strings. */
    private static final String GAP = "(?:\\\\++[rn]?+|&#x?+\\w++;|(?i:rem )|[^A-Za-z0-9]){0,200}+";

    /** Code that only mentions the header, and a placeholder below it, have no such body. */
    static final Pattern KEY =
        Pattern.compile(
            "-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----"
                + GAP
                + "(?:[A-Za-z-]{3,20}+: (?:[^\\r\\n\\\\]{1,200}+)"
                + GAP
                + "){0,4}+[A-Za-z0-9+/]{60}");
  }

  private PrivateKeys() {}

  /** The line of a key in the text, or 0 if it has none. */
  static int lineIn(String text) {
    int key = indexIn(text);
    return key < 0 ? 0 : (int) text.substring(0, key + 1).lines().count();
  }

  /** Where a key starts, or -1. */
  public static int indexIn(String text) {
    int found = plainIn(text);
    for (int skipped = 0; found < 0 && skipped < ENCODED_LABELS.size(); skipped++) {
      String label = ENCODED_LABELS.get(skipped);
      String start = "-----BEGIN " + LABEL.substring(0, skipped);
      found = text.indexOf(label);
      while (found >= 0 && plainIn(start + decoded(text, found)) < 0) {
        found = text.indexOf(label, found + 1);
      }
    }
    return found;
  }

  private static int plainIn(String text) {
    for (int at = text.indexOf(LABEL); at >= 0; at = text.indexOf(LABEL, at + 1)) {
      int start = Math.max(0, at - LONGEST_LABEL);
      Matcher key = Pem.KEY.matcher(text).region(start, Math.min(text.length(), at + REACH));
      if (key.find()) {
        return key.start();
      }
    }
    return -1;
  }

  /** The Base64 from here on, over line breaks and whatever starts the next line. */
  private static String decoded(String text, int at) {
    String digits =
        text.substring(at, Math.min(text.length(), at + REACH))
            .replaceAll("\\\\[rn]|\\n\\s*//|[^A-Za-z0-9+/]", "");
    return new String(
        Base64.getDecoder().decode(digits.substring(0, digits.length() / 4 * 4)), ISO_8859_1);
  }
}
