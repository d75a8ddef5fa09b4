package jpkg.internal.scan;

import java.util.Arrays;

/**
 * Splits JavaScript or TypeScript into tokens, as bytes. It takes any input: a string or regular
 * expression that doesn't close ends with its line, which keeps JSX text from doing harm.
 */
final class Lexer {
  private static final String NAME_BYTES =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$#\\";

  private final byte[] source;
  private final Tokens tokens;
  private final boolean[] inName = new boolean[256];

  /** The indexes of the brackets and template pieces that are open. */
  private int[] open = new int[64];

  private int depth;

  /** No regular expression closes before here, so hostile input isn't searched twice. */
  private int divisionsUntil;

  private Lexer(byte[] source) {
    this.source = source;
    tokens = new Tokens(source);
    Arrays.fill(inName, 128, 256, true);
    for (int i = 0; i < NAME_BYTES.length(); i++) {
      inName[NAME_BYTES.charAt(i)] = true;
    }
  }

  static Tokens split(byte[] source) {
    var lexer = new Lexer(source);
    int at = lexer.wideSpace(0);
    if (lexer.peek(at) == '#' && lexer.peek(at + 1) == '!') {
      at = lexer.lineEnd(at);
    }
    while (at < source.length) {
      at = lexer.token(at);
    }
    return lexer.tokens;
  }

  /** Reads past the next token or comment. */
  private int token(int from) {
    byte[] bytes = source;
    int at = from;
    int c = bytes[at] & 0xff;
    while (c <= ' ') {
      if (++at == bytes.length) {
        return at;
      }
      c = bytes[at] & 0xff;
    }
    boolean[] nameBytes = inName;
    if (!nameBytes[c]) {
      return punctuation(c, at);
    }
    if (c > 127 && wideSpace(at) > 0) {
      return at + wideSpace(at);
    }
    int end = at + 1;
    while (end < bytes.length
        && nameBytes[bytes[end] & 0xff]
        && (bytes[end] > 0 || wideSpace(end) == 0)) {
      end++;
    }
    boolean number = c >= '0' && c <= '9';
    tokens.add(number ? Tokens.VALUE : Tokens.NAME, at, end);
    return number && peek(end) == '.' ? end + 1 : end;
  }

  private int punctuation(int c, int at) {
    int next = peek(at + 1);
    switch (c) {
      case '"', '\'' -> {
        return string(c, at + 1);
      }
      case '`' -> {
        return template(at + 1, Tokens.STRING, Tokens.TEMPLATE_HEAD);
      }
      case '/' -> {
        return next == '/' ? lineEnd(at) : next == '*' ? commentEnd(at + 2) : slash(at);
      }
      case '(', '[', '{' -> push();
      case ')', ']', '}' -> {
        return close(c, at);
      }
      case '+', '-', '=', '.' -> {
        if (c == '.' ? next == c && peek(at + 2) == c : next == (c == '=' ? '>' : c)) {
          tokens.add(c == '.' ? Tokens.SPREAD : c == '=' ? Tokens.ARROW : Tokens.STEP, at, at);
          return at + (c == '.' ? 3 : 2);
        }
      }
      default -> {}
    }
    tokens.add(c, at, tokens.count());
    return at + 1;
  }

  private void push() {
    if (depth == open.length) {
      open = Arrays.copyOf(open, depth * 2);
    }
    open[depth++] = tokens.count();
  }

  private int close(int c, int at) {
    int opener = depth == 0 ? Tokens.NONE : tokens.kind(open[depth - 1]);
    if (c == '}' && (opener == Tokens.TEMPLATE_HEAD || opener == Tokens.TEMPLATE_MIDDLE)) {
      depth--;
      return template(at + 1, Tokens.TEMPLATE_TAIL, Tokens.TEMPLATE_MIDDLE);
    }
    int index = tokens.count();
    tokens.add(c, at, index);
    if (opener == (c == ')' ? '(' : c == ']' ? '[' : '{')) {
      tokens.pair(open[--depth], index);
    }
    return at + 1;
  }

  private int string(int quote, int start) {
    byte[] bytes = source;
    int at = start;
    while (at < bytes.length && bytes[at] != quote && bytes[at] != '\n') {
      at += bytes[at] != '\\' ? 1 : peek(at + 1) == '\r' && peek(at + 2) == '\n' ? 3 : 2;
    }
    tokens.add(peek(at) == quote ? Tokens.STRING : Tokens.VALUE, start, at);
    return at + 1;
  }

  private int template(int start, int kindIfLast, int kindIfMore) {
    byte[] bytes = source;
    for (int at = start; at < bytes.length; at += bytes[at] == '\\' ? 2 : 1) {
      if (bytes[at] == '`') {
        tokens.add(kindIfLast, start, at);
        return at + 1;
      }
      if (bytes[at] == '$' && peek(at + 1) == '{') {
        push();
        tokens.add(kindIfMore, start, at);
        return at + 2;
      }
    }
    return bytes.length;
  }

  private int slash(int start) {
    if (start >= divisionsUntil && expectsOperand(tokens.count() - 1)) {
      boolean inClass = false;
      int at = start + 1;
      for (; at < source.length && source[at] != '\n'; at += source[at] == '\\' ? 2 : 1) {
        if (source[at] == '/' && !inClass) {
          tokens.add(Tokens.VALUE, start, at);
          return at + 1;
        }
        inClass = source[at] == '[' || (inClass && source[at] != ']');
      }
      divisionsUntil = at;
    }
    tokens.add('/', start, start);
    return start + 1;
  }

  private boolean expectsOperand(int last) {
    return switch (tokens.kind(last)) {
      case Tokens.NAME -> isOperatorWord(last);
      case Tokens.STRING, Tokens.TEMPLATE_TAIL, Tokens.VALUE, Tokens.STEP, ']' -> false;
      case ')' -> tokens.isCondition(tokens.partner(last));
      case '}' -> isBlock(tokens.partner(last));
      case '!' -> !isNonNullAssertion(last);
      case '<' -> source[tokens.start(last) + 1] != '/'; // A closing tag of JSX.
      default -> true;
    };
  }

  private boolean isNonNullAssertion(int bang) {
    return tokens.kind(bang - 1) != '!'
        && tokens.kind(bang - 1) != '}'
        && peek(tokens.start(bang) - 1) > ' '
        && !expectsOperand(bang - 1);
  }

  private boolean isBlock(int brace) {
    return switch (tokens.kind(brace - 1)) {
      case Tokens.NONE, Tokens.ARROW, ')', ';', '{', '}' -> true;
      case Tokens.NAME ->
          !isOperatorWord(brace - 1) || tokens.is(brace - 1, "else") || tokens.is(brace - 1, "do");
      default -> false;
    };
  }

  private boolean isOperatorWord(int i) {
    return !tokens.isProperty(i)
        && switch (tokens.name(i)) {
          case "await", "case", "default", "delete", "do", "else", "in", "instanceof", "new" ->
              true;
          case "return", "throw", "typeof", "void", "yield" -> true;
          case "of" -> tokens.kind(i - 1) == Tokens.NAME && !tokens.is(i - 1, "return");
          default -> false;
        };
  }

  private int lineEnd(int from) {
    byte[] bytes = source;
    int at = from;
    while (at < bytes.length && bytes[at] != '\n' && bytes[at] != '\r') {
      at++;
    }
    return at;
  }

  private int commentEnd(int from) {
    byte[] bytes = source;
    int at = from + 1;
    while (at < bytes.length && (bytes[at] != '/' || bytes[at - 1] != '*')) {
      at++;
    }
    return at + 1;
  }

  /** The length of the no-break space, line separator or byte order mark here, or 0. */
  private int wideSpace(int at) {
    int two = (peek(at) << 8) | peek(at + 1);
    int three = (two << 8) | peek(at + 2);
    return two == 0xc2a0 ? 2 : three == 0xefbbbf || three == 0xe280a8 || three == 0xe280a9 ? 3 : 0;
  }

  private int peek(int at) {
    return at >= 0 && at < source.length ? source[at] & 0xff : 0;
  }
}
