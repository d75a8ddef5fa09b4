package jpkg.internal.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import jpkg.internal.scan.Reference.Kind;

/** The installed commands that a script may start, by a name on the PATH or by a path into .bin. */
final class CommandNames {
  private static final int LONGEST = 2000;
  private static final Pattern STARTER =
      Pattern.compile("(exec|spawn)(a|File|aCommand|Command)?(Sync|Async|Promise)?");
  private static final String NAME = "([\\w][\\w.+-]*)";
  private static final Pattern BY_PATH = Pattern.compile("\\.bin[/\\\\]+" + NAME);
  private static final Pattern BY_NAME =
      Pattern.compile("(?:^|[;&|(])\\s*(?:(?:\\w+=\\S*|npx|cross-env|-\\S+)\\s+){0,9}" + NAME);

  private CommandNames() {}

  /** Each as {@code RUN} or, if it is a path's end, as {@code PATH}. */
  static List<Reference> in(Tokens tokens) {
    var found = new ArrayList<Reference>();
    for (int i = 0; i < tokens.count(); i++) {
      if (tokens.isText(i) && tokens.length(i) > 1 && tokens.length(i) <= LONGEST) {
        String text = tokens.text(i);
        if (text.contains(".bin")) {
          add(BY_PATH, text, Kind.PATH, tokens.line(i), found);
        }
        if (startsAProgram(tokens, i)) {
          // As in spawn('npx', ['knex'])
          boolean isRunner =
              text.equals("npx") && tokens.kind(i + 2) == '[' && tokens.isText(i + 3);
          add(BY_NAME, isRunner ? tokens.text(i + 3) : text, Kind.RUN, tokens.line(i), found);
        }
      }
    }
    return found;
  }

  private static boolean startsAProgram(Tokens tokens, int i) {
    return tokens.kind(i - 1) == '('
        && tokens.kind(i - 2) == Tokens.NAME
        && tokens.length(i - 2) >= "exec".length()
        && STARTER.matcher(tokens.name(i - 2)).matches();
  }

  private static void add(
      Pattern pattern, String text, Kind kind, int line, List<Reference> found) {
    pattern
        .matcher(text)
        .results()
        .forEach(name -> found.add(new Reference(kind, name.group(1), line, true, Timing.LATER)));
  }
}
