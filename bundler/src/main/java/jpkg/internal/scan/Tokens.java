package jpkg.internal.scan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A script's tokens, by index. Punctuation has its own character for a kind. */
final class Tokens {
  static final byte NONE = 0;
  static final byte NAME = 1;

  /** A quoted string, or a template with no substitution. */
  static final byte STRING = 2;

  static final byte TEMPLATE_HEAD = 3;
  static final byte TEMPLATE_MIDDLE = 4;
  static final byte TEMPLATE_TAIL = 5;

  /** A number or a regular expression. */
  static final byte VALUE = 6;

  static final byte ARROW = 7;
  static final byte SPREAD = 8;

  /** {@code ++} or {@code --}. */
  static final byte STEP = 9;

  private final byte[] source;
  private byte[] kinds;
  private int[] starts;

  /** Where a token's text ends or, for a bracket, the index of its partner. */
  private int[] ends;

  private int count;
  private int @Nullable [] lineEnds;

  Tokens(byte[] source) {
    this.source = source;
    int capacity = source.length / 8 + 16;
    kinds = new byte[capacity];
    starts = new int[capacity];
    ends = new int[capacity];
  }

  void add(int kind, int start, int end) {
    if (count == kinds.length) {
      grow();
    }
    kinds[count] = (byte) kind;
    starts[count] = start;
    ends[count++] = end;
  }

  private void grow() {
    int capacity = Math.min(count * 2, source.length + 16);
    kinds = Arrays.copyOf(kinds, capacity);
    starts = Arrays.copyOf(starts, capacity);
    ends = Arrays.copyOf(ends, capacity);
  }

  void pair(int open, int close) {
    ends[open] = close;
    ends[close] = open;
  }

  int count() {
    return count;
  }

  int kind(int i) {
    return i >= 0 && i < count ? kinds[i] : NONE;
  }

  /** The first token of a kind from this one on, or -1. */
  int next(int kind, int from) {
    for (int i = from; i < count; i++) {
      if (kinds[i] == kind) {
        return i;
      }
    }
    return -1;
  }

  /** The bracket that matches this one, or itself if none does. */
  int partner(int i) {
    return ends[i];
  }

  int start(int i) {
    return starts[i];
  }

  int length(int i) {
    return ends[i] - starts[i];
  }

  /** The line that a token starts on. */
  int line(int i) {
    if (lineEnds == null) {
      // The JDK's search is compiled long before a loop here would be.
      String text = new String(source, ISO_8859_1);
      var ends = IntStream.builder();
      for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
        ends.add(at);
      }
      lineEnds = ends.build().toArray();
    }
    int found = Arrays.binarySearch(lineEnds, starts[i]);
    return found >= 0 ? found + 1 : -found;
  }

  /** Whether it is a string, or a piece of a template. */
  boolean isText(int i) {
    return kind(i) >= STRING && kind(i) <= TEMPLATE_TAIL;
  }

  boolean startsWith(int i, String text) {
    return length(i) >= text.length() && standsAt(starts[i], text);
  }

  /** A cheap digest of a name, as one bit: a filter before {@link #name}. */
  long bit(int i) {
    return 1L << (source[starts[i]] + 7 * source[ends[i] - 1] + 13 * length(i));
  }

  boolean is(int i, String name) {
    return kind(i) == NAME && length(i) == name.length() && standsAt(starts[i], name);
  }

  boolean contains(int i, String part) {
    for (int at = starts[i]; at + part.length() <= ends[i]; at++) {
      if (source[at] == part.charAt(0) && standsAt(at, part)) {
        return true;
      }
    }
    return false;
  }

  private boolean standsAt(int start, String text) {
    for (int at = 0; at < text.length(); at++) {
      if (source[start + at] != text.charAt(at)) {
        return false;
      }
    }
    return true;
  }

  /** The name at this index, or nothing if it is no name. */
  String name(int i) {
    return kind(i) == NAME ? new String(source, starts[i], length(i), UTF_8) : "";
  }

  /** The value of a string, or of a piece of a template. */
  String text(int i) {
    return Escapes.decode(new String(source, starts[i], length(i), UTF_8));
  }

  boolean isProperty(int i) {
    return kind(i - 1) == '.';
  }

  boolean endsArgument(int i) {
    return kind(i + 1) == ',' || kind(i + 1) == ')';
  }

  /** The index of the function's name in the call that this parenthesis opens. */
  int callee(int open) {
    // Compilers write imported functions as (0, module.name)(…).
    return kind(open - 1) == ')' && isProperty(open - 2) ? open - 2 : open - 1;
  }

  /** The first token of the {@code a.b.c} that ends at this name. */
  int chainStart(int last) {
    int i = last;
    while (isProperty(i)) {
      i -= 2;
      if (kind(i) == ')') {
        i = partner(i) - 1;
      }
    }
    return Math.max(i, 0);
  }

  /** The first token of the call that this parenthesis opens. */
  int callStart(int open) {
    int start = kind(open - 1) == ')' ? partner(open - 1) : chainStart(open - 1);
    return is(start - 1, "new") ? start - 1 : start;
  }

  /** The name that an expression starting here is assigned to, or -1. */
  int assignee(int start) {
    if (kind(start - 1) != '=' || kind(start - 2) != NAME || isProperty(start - 2)) {
      return -1;
    }
    boolean typed = kind(start - 3) == ':' && isDeclared(start - 4);
    return typed ? start - 4 : start - 2;
  }

  boolean isDeclared(int i) {
    return is(i - 1, "const") || is(i - 1, "let") || is(i - 1, "var") || is(i - 1, "function");
  }

  /** The parenthesis that holds this token among a few short siblings, or -1. */
  int enclosingParenthesis(int i) {
    int at = i - 1;
    for (int steps = 0; steps < 24 && at >= 0; steps++, at--) {
      int kind = kind(at);
      if (kind == ')' || kind == ']' || kind == '}') {
        at = partner(at);
      } else if (kind == '(' || kind == '[' || kind == '{' || kind == ';') {
        return kind == '(' ? at : -1;
      }
    }
    return -1;
  }

  /** Where the function that has this name for a parameter ends, or -1 if it is no parameter. */
  int parameterScopeEnd(int i) {
    int after = i + 1;
    if (kind(after) != ARROW) {
      boolean listed = kind(i - 1) == '(' || kind(i - 1) == ',';
      int open = listed && (endsArgument(i) || kind(after) == ':') ? enclosingParenthesis(i) : -1;
      if (open < 0 || isCondition(open) || is(open - 1, "switch")) {
        return -1;
      }
      after = partner(open) + 1;
      if (kind(i + 1) == ':') {
        return count;
      }
    }
    int body = kind(after) == ARROW ? after + 1 : after;
    return kind(body) == '{' ? partner(body) : kind(after) == ARROW ? count : -1;
  }

  /** Whether a statement, and not an operator, follows the parentheses that open here. */
  boolean isCondition(int open) {
    int word = is(open - 1, "await") ? open - 2 : open - 1;
    return !isProperty(word)
        && (is(word, "if") || is(word, "while") || is(word, "for") || is(word, "with"));
  }
}
