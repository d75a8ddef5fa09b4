package jpkg.internal.scan;

import java.util.ArrayList;
import java.util.List;

/**
 * A {@code require} of a string, and where that string's text stands among the source's bytes.
 *
 * @param unconditional whether it starts a top-level statement, or the value of a top-level {@code
 *     const}
 */
public record RequireCall(String specifier, int start, int end, boolean unconditional) {
  /** The calls in a script, in order. */
  public static List<RequireCall> in(byte[] source) {
    Tokens tokens = Lexer.split(source);
    var calls = new ArrayList<RequireCall>();
    int nestedUntil = -1;
    int statement = 0;
    for (int i = 0; i < tokens.count(); i++) {
      int kind = tokens.kind(i);
      if (i >= nestedUntil && (kind == ';' || kind == '}') && tokens.kind(i + 1) != '=') {
        statement = i + 1;
      } else if (kind == '(' || kind == '[' || kind == '{') {
        nestedUntil = Math.max(nestedUntil, tokens.partner(i));
      } else if (isCall(tokens, i)) {
        boolean declares = tokens.is(statement, "const") && tokens.kind(i - 1) == '=';
        int start = tokens.start(i + 2);
        calls.add(
            new RequireCall(
                tokens.text(i + 2),
                start,
                start + tokens.length(i + 2),
                i > nestedUntil && (i == statement || declares)));
      }
    }
    return calls;
  }

  private static boolean isCall(Tokens tokens, int i) {
    return tokens.is(i, "require")
        && !tokens.isProperty(i)
        && tokens.kind(i + 1) == '('
        && tokens.kind(i + 2) == Tokens.STRING
        && tokens.kind(i + 3) == ')';
  }
}
