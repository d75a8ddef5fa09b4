package jpkg.internal.scan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** Takes the comments and the indentation out of a script. Each line keeps its number. */
public final class Comments {
  private Comments() {}

  /** The code alone, with a character for each byte. */
  public static String without(byte[] source) {
    return new String(strip(source, "\0"), ISO_8859_1);
  }

  /** Strips all but the line comments that start with {@code kept}. */
  public static byte[] strip(byte[] source, String kept) {
    // One character for each byte, so that the tokens' offsets hold.
    String text = new String(source, ISO_8859_1);
    var stripped = new StringBuilder(text.length());
    Tokens tokens = Lexer.split(source);
    int copied = 0;
    for (int i = 0; i < tokens.count(); i++) {
      if (tokens.kind(i) >= Tokens.STRING && tokens.kind(i) <= Tokens.VALUE) {
        int start = tokens.start(i);
        boolean isPattern = tokens.kind(i) == Tokens.VALUE && source[start] == '/';
        appendCode(text.substring(copied, start), kept, stripped);
        copied = start + tokens.length(i) + (isPattern ? 1 : 0);
        stripped.append(text, start, copied);
      }
    }
    appendCode(text.substring(copied), kept, stripped);
    return stripped.toString().getBytes(ISO_8859_1);
  }

  /** Takes the text between two literals. */
  private static void appendCode(String code, String kept, StringBuilder stripped) {
    boolean startsLine = false;
    for (int at = 0; at < code.length(); ) {
      char c = code.charAt(at);
      if (c == '/' && code.startsWith("//", at)) {
        int end = code.indexOf('\n', at);
        end = end < 0 ? code.length() : end;
        stripped.append(code, at, code.startsWith(kept, at) ? end : at);
        at = end;
      } else if (c == '/' && code.startsWith("/*", at)) {
        int close = code.indexOf("*/", at + 2);
        for (int end = close < 0 ? code.length() : close + 2; at < end; at++) {
          if (code.charAt(at) == '\n') {
            stripped.append('\n');
            startsLine = true;
          }
        }
        stripped.append(startsLine ? "" : " ");
      } else {
        startsLine = c == '\n' || (startsLine && c == ' ');
        if (!startsLine || c == '\n') {
          stripped.append(c);
        }
        at++;
      }
    }
  }
}
