package jpkg.internal.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import jpkg.internal.vfs.SlashPaths;
import org.jspecify.annotations.Nullable;

/**
 * A path that a script builds. It starts at some tokens whose value is known, such as {@code
 * __dirname}, and grows outwards over every operation whose result is known too.
 */
final class PathExpression {
  /** Stands for the script's own file name. */
  static final String SELF = "\0";

  private static final int MAX_LENGTH = 4096;

  private final Tokens tokens;
  private final IntFunction<@Nullable String> constants;
  private String value;
  private int first;
  private int last;
  private boolean complete;
  private boolean escapable;

  /** {@code constants} gives the text that the name at a token stands for, if that is known. */
  PathExpression(
      Tokens tokens,
      String value,
      boolean complete,
      int first,
      int last,
      IntFunction<@Nullable String> constants) {
    this.tokens = tokens;
    this.constants = constants;
    this.value = value;
    this.complete = complete;
    this.first = first;
    this.last = last;
    boolean grew = true;
    while (grew && this.complete) {
      grew = concatenation() || template() || conversion() || call() || relativeUrl();
      this.complete &= this.value.length() < MAX_LENGTH;
    }
  }

  /** The value of the {@code __dirname}, {@code import.meta.url} or the like that ends here. */
  static @Nullable String placeAt(Tokens tokens, int i) {
    boolean isMeta = tokens.is(i - 2, "meta") && tokens.is(i - 4, "import");
    if (tokens.is(i, isMeta ? "dirname" : "__dirname")) {
      return ".";
    }
    return tokens.is(i, isMeta ? "filename" : "__filename") || (isMeta && tokens.is(i, "url"))
        ? "./" + SELF
        : null;
  }

  /** Whether a function's result is its first argument, in another form or with more after it. */
  static boolean passesOn(String function) {
    return switch (plainName(function)) {
      case "join", "resolve", "dirname", "normalize", "realpathSync" -> true;
      case "fileURLToPath", "pathToFileURL", "URL" -> true;
      default -> false;
    };
  }

  int first() {
    return first;
  }

  int last() {
    return last;
  }

  /** Whether all of it is known, and not only its start. */
  boolean isComplete() {
    return complete;
  }

  /** Whether its computed part replaces the start when it is absolute. */
  boolean isEscapable() {
    return escapable;
  }

  /** The text so far, for a variable to carry on from. */
  String value() {
    return value;
  }

  /** The path or, if only its start is known, the folder that it is in. */
  String path() {
    List<String> names = new ArrayList<>();
    String known = complete ? value : value.substring(0, value.lastIndexOf('/') + 1);
    for (String name : SlashPaths.ofWritten(known).split("/", -1)) {
      int top = names.size() - 1;
      if (name.equals("..") && top >= 0 && !names.get(top).equals("..")) {
        names.remove(top);
      } else if (!name.isEmpty() && !name.equals(".")) {
        names.add(name);
      }
    }
    if (names.isEmpty() || !names.get(0).equals("..")) {
      names.add(0, ".");
    }
    return String.join("/", names);
  }

  /** How the name in that folder starts; null if the whole path is known. */
  @Nullable String prefix() {
    int slash = value.lastIndexOf('/');
    return complete ? null : slash < 0 ? "" : value.substring(slash + 1);
  }

  private boolean concatenation() {
    if (tokens.kind(last + 1) != '+' || tokens.kind(first - 1) == '+') {
      return false;
    }
    int operand = last + 2;
    int kind = tokens.kind(operand);
    if (kind == Tokens.STRING || kind == Tokens.TEMPLATE_HEAD) {
      value += tokens.text(operand);
      last = operand;
      complete = kind == Tokens.STRING;
    } else if (tokens.kind(operand + 1) == '.' && tokens.is(operand + 2, "sep")) {
      value += "/";
      last = operand + 2;
    } else {
      complete = false;
    }
    return true;
  }

  private boolean template() {
    int after = tokens.kind(last + 1);
    if (tokens.kind(first - 1) != Tokens.TEMPLATE_HEAD
        || (after != Tokens.TEMPLATE_TAIL && after != Tokens.TEMPLATE_MIDDLE)
        || !(tokens.length(first - 1) == 0 || tokens.text(first - 1).equals("file://"))) {
      return false;
    }
    first--;
    value += tokens.text(++last);
    complete = after == Tokens.TEMPLATE_TAIL;
    return true;
  }

  private boolean conversion() {
    if (tokens.kind(last + 1) != '.') {
      return false;
    }
    if (tokens.is(last + 2, "href") || tokens.is(last + 2, "pathname")) {
      last += 2;
      return true;
    }
    if (tokens.is(last + 2, "toString") && tokens.kind(last + 4) == ')') {
      last += 4;
      return true;
    }
    return false;
  }

  private boolean call() {
    int open = first - 1;
    if (tokens.kind(open) != '(' || !tokens.endsArgument(last) || tokens.partner(open) < last) {
      return false;
    }
    int callee = tokens.callee(open);
    if (!passesOn(tokens.name(callee))) {
      return false;
    }
    switch (plainName(tokens.name(callee))) {
      case "join" -> joinArguments(false);
      case "resolve" -> {
        if (tokens.is(callee - 2, "require") || tokens.is(callee - 2, "Promise")) {
          return false;
        }
        joinArguments(true);
      }
      case "dirname" -> value += "/..";
      default -> {}
    }
    first = tokens.callStart(open);
    last = tokens.partner(open);
    return true;
  }

  /** Bundlers tell equal names apart as {@code join2} or {@code join$1}. */
  private static String plainName(String name) {
    int end = name.length();
    while (end > 0 && "$0123456789".indexOf(name.charAt(end - 1)) >= 0) {
      end--;
    }
    return name.substring(0, end);
  }

  private void joinArguments(boolean resolving) {
    for (int i = last + 2; complete && tokens.kind(i - 1) == ',' && tokens.kind(i) != ')'; i += 2) {
      int kind = tokens.kind(i);
      String known =
          tokens.isText(i) ? tokens.text(i) : tokens.endsArgument(i) ? constants.apply(i) : null;
      String text = known == null ? "" : known;
      complete = known != null && kind != Tokens.TEMPLATE_HEAD && tokens.endsArgument(i);
      if (resolving && text.startsWith("/")) {
        value = ".";
        complete = false;
        escapable = true;
      } else {
        value += "/" + text;
        escapable = resolving && !complete && text.isEmpty();
      }
    }
  }

  private boolean relativeUrl() {
    int open = tokens.kind(first - 1) == ',' ? tokens.enclosingParenthesis(first) : -1;
    int kind = tokens.kind(open + 1);
    if (open < 0
        || !tokens.is(open - 1, "URL")
        || tokens.partner(open) < last
        || (kind != Tokens.STRING && kind != Tokens.TEMPLATE_HEAD)) {
      return false;
    }
    String url = tokens.text(open + 1);
    if (url.startsWith("/") || url.contains(":")) {
      return false;
    }
    value = value.substring(0, value.lastIndexOf('/') + 1) + "./" + Urls.path(url);
    complete = kind == Tokens.STRING && open + 3 == first;
    first = tokens.callStart(open);
    last = tokens.partner(open);
    return true;
  }
}
