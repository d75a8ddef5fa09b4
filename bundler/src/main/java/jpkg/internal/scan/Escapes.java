package jpkg.internal.scan;

/** The backslash escapes of JavaScript's strings. */
final class Escapes {
  private Escapes() {}

  static String decode(String raw) {
    if (raw.indexOf('\\') < 0) {
      return raw;
    }
    var text = new StringBuilder();
    for (int i = 0; i < raw.length(); i++) {
      char c = raw.charAt(i);
      if (c != '\\' || i + 1 == raw.length()) {
        text.append(c);
        continue;
      }
      c = raw.charAt(++i);
      int control = "nrtbfv0".indexOf(c);
      if (c == 'u' && raw.startsWith("{", i + 1) && raw.indexOf('}', i) > 0) {
        int close = raw.indexOf('}', i);
        text.appendCodePoint(codePoint(raw, i + 2, close));
        i = close;
      } else if (c == 'u' || c == 'x') {
        int end = Math.min(raw.length(), i + (c == 'u' ? 5 : 3));
        text.appendCodePoint(codePoint(raw, i + 1, end));
        i = end - 1;
      } else if (c == '\r' || c == '\n') {
        i += raw.startsWith("\r\n", i) ? 1 : 0;
      } else {
        text.append(control < 0 ? c : "\n\r\t\b\f\013\0".charAt(control));
      }
    }
    return text.toString();
  }

  private static int codePoint(String raw, int from, int to) {
    int value = 0;
    for (int i = from; i < to && Character.isValidCodePoint(value); i++) {
      value = (value << 4) | Character.digit(raw.charAt(i), 16);
    }
    return Character.isValidCodePoint(value) ? value : 0xfffd;
  }
}
