package jpkg.internal.scan;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds private keys in PEM form, however the text around them quotes, wraps or indents them. */
public final class PrivateKeys {
  private static final String END_OF_LABEL = "PRIVATE KEY";
  private static final int LONGEST_LABEL = 32;

  /** Compiled only once some text has the label. */
  private static final class Pem {
    /** A line break, be it real, escaped, in a # comment, or the gap between two strings. */
    private static final String GAP = "(?:[\\s\"'`,+#]|\\\\++[rn]?+|&#x?+\\w++;)*+";

    private static final String LINE = "[A-Za-z0-9+/]";

    /** Code that only mentions the header, and a placeholder below it, have no such body. */
    static final Pattern KEY =
        Pattern.compile(
            "-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----"
                + GAP
                + "(?:[A-Za-z-]{3,20}+: (?:[^\\r\\n\\\\]{1,200}+)"
                + GAP
                + "){0,4}+"
                + LINE
                + "{60}");
  }

  private PrivateKeys() {}

  /** Where the first key starts, or -1. */
  public static int indexIn(String text) {
    for (int at = text.indexOf(END_OF_LABEL); at >= 0; at = text.indexOf(END_OF_LABEL, at + 1)) {
      int start = Math.max(0, at - LONGEST_LABEL);
      Matcher key = Pem.KEY.matcher(text).region(start, Math.min(text.length(), at + 1024));
      if (key.find()) {
        return key.start();
      }
    }
    return -1;
  }
}
