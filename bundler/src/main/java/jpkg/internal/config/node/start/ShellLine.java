package jpkg.internal.config.node.start;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A line as a shell splits it. Nothing is expanded.
 *
 * @param commands the words of each command, without their quotes
 * @param operators what follows each of them, such as {@code &&}
 */
record ShellLine(List<List<String>> commands, List<String> operators) {
  /** Stands in a word for a {@code $} or backquote that the shell would act on. */
  static final String EXPANSION = "\0";

  /** Stands before a {@code *} or {@code ~} that has no quotes around it. */
  static final String UNQUOTED = "\1";

  /** A backslash before a letter is a path from Windows, and no escape. */
  private static final Pattern PIECE =
      Pattern.compile(
          "(?<gap>[ \\t\\r]+|\\\\\\r?\\n|(?<![^ \\t])#[^\\n]*|\\d?>&\\d)"
              + "|(?<operator>[&|;\\n()]+|\\d?[<>]+)"
              + "|'(?<literal>[^']*)'"
              + "|\"(?<quoted>(?:[^\"\\\\]++|\\\\.)*+)\""
              + "|\\\\(?<escaped>[^\\w.])"
              + "|.",
          Pattern.DOTALL);

  static ShellLine parse(String line) {
    var commands = new ArrayList<List<String>>();
    var operators = new ArrayList<String>();
    var words = new ArrayList<String>();
    StringBuilder word = null;
    for (Matcher piece = PIECE.matcher(line + "\n"); piece.find(); ) {
      String operator = piece.group("operator");
      if (operator == null && piece.group("gap") == null) {
        word = (word == null ? new StringBuilder() : word).append(textOf(piece));
        continue;
      }
      if (word != null) {
        words.add(settled(word.toString()));
        word = null;
      }
      if (operator != null && !words.isEmpty()) {
        commands.add(List.copyOf(words));
        operators.add(operator.strip());
        words.clear();
      }
      // A redirection counts as a command, so that it is never dropped in silence.
      if (operator != null && operator.matches(".*[<>]")) {
        words.add(operator);
      }
    }
    return new ShellLine(List.copyOf(commands), List.copyOf(operators));
  }

  /**
   * A shell puts names of files in place of a pattern, though hardly of one in an option or a
   * variable.
   */
  private static String settled(String word) {
    boolean isPattern = word.matches("\1~/.*|(?!-|\\w+=)(?=.*[./]).*\1\\*.*");
    return isPattern ? word : word.replace(UNQUOTED, "");
  }

  private static String textOf(Matcher piece) {
    String verbatim = piece.group(piece.group("literal") != null ? "literal" : "escaped");
    if (verbatim != null) {
      return verbatim;
    } else if (piece.group().matches("[*~]")) {
      return UNQUOTED + piece.group();
    }
    String text = piece.group("quoted") != null ? piece.group("quoted") : piece.group();
    return text.replaceAll("(?<!\\\\)[$`]", EXPANSION).replaceAll("\\\\([\"$`\\\\])", "$1");
  }
}
