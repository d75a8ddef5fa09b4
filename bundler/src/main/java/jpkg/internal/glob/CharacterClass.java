package jpkg.internal.glob;

import java.util.BitSet;
import java.util.function.IntPredicate;

/** The {@code [a-z]}, {@code [!a]} and {@code [[:digit:]]} of a glob. */
final class CharacterClass {
  private CharacterClass() {}

  /** Where the class whose body starts at {@code from} closes, or -1. */
  static int end(String pattern, int from) {
    int first = isNegated(pattern, from) ? from + 1 : from;
    for (int i = first; i < pattern.length(); i++) {
      if (pattern.charAt(i) == '\\') {
        i++;
      } else if (pattern.startsWith("[:", i) && pattern.indexOf(":]", i + 2) > 0) {
        i = pattern.indexOf(":]", i + 2) + 1;
      } else if (pattern.charAt(i) == ']' && i > first) {
        return i;
      }
    }
    return -1;
  }

  static IntPredicate parse(String body) {
    boolean negated = isNegated(body, 0);
    String ranges =
        body.substring(negated ? 1 : 0)
            .replace("[:alnum:]", "a-zA-Z0-9")
            .replace("[:alpha:]", "a-zA-Z")
            .replace("[:digit:]", "0-9")
            .replace("[:lower:]", "a-z")
            .replace("[:upper:]", "A-Z")
            .replace("[:space:]", " \t-\r")
            .replace("[:xdigit:]", "a-fA-F0-9");
    var members = new BitSet();
    for (int i = 0; i < ranges.length(); i++) {
      if (ranges.charAt(i) == '\\' && i + 1 < ranges.length()) {
        i++;
      }
      char low = ranges.charAt(i);
      if (i + 2 < ranges.length() && ranges.charAt(i + 1) == '-') {
        i += 2;
      }
      members.set(low, Math.max(low, ranges.charAt(i) + 1));
    }
    return c -> members.get(c) != negated;
  }

  private static boolean isNegated(String pattern, int at) {
    return pattern.startsWith("!", at) || pattern.startsWith("^", at);
  }
}
