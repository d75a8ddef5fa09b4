package jpkg.internal.model.node;

/**
 * One step of pkg's {@code patches}.
 *
 * @param action {@code replace}, {@code erase}, {@code prepend} or {@code append}
 */
public record Patch(String action, String from, String to) {
  /** Whether the text holds what the step looks for. */
  public boolean fits(String text) {
    return text.contains(inLineEndingsOf(text));
  }

  public String apply(String text) {
    return switch (action) {
      case "erase" -> to;
      case "prepend" -> to + text;
      case "append" -> text + to;
      default -> text.replace(inLineEndingsOf(text), replacement());
    };
  }

  /** Git may have checked the file out with CRLF. */
  private String inLineEndingsOf(String text) {
    return text.contains(from) ? from : from.replace("\n", "\r\n");
  }

  private String replacement() {
    var expanded = new StringBuilder();
    for (int i = 0; i < to.length(); i++) {
      if (to.startsWith("$&", i) || to.startsWith("$$", i)) {
        expanded.append(to.charAt(++i) == '&' ? from : "$");
      } else {
        expanded.append(to.charAt(i));
      }
    }
    return expanded.toString();
  }
}
