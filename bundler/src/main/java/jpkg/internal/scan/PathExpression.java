package jpkg.internal.scan;

import java.util.ArrayList;
import java.util.List;
import jpkg.internal.vfs.SlashPaths;

/**
 * A path that is built on the script's own place. It starts at {@code __dirname} or the like, and
 * grows outwards over every operation whose result is known.
 */
final class PathExpression {
  /** Stands for the script's own file name. */
  static final String SELF = "\0";

  private static final int MAX_LENGTH = 4096;

  private final Tokens tokens;
  private String value;
  private int first;
  private int last;
  private boolean complete = true;
  private boolean escapable;

  PathExpression(Tokens tokens, String value, int first, int last) {
    this.tokens = tokens;
    this.value = value;
    this.first = first;
    this.last = last;
    boolean grew = true;
    while (grew && complete) {
      grew = concatenation() || template() || conversion() || call() || relativeUrl();
      complete &= this.value.length() < MAX_LENGTH;
    }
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
    switch (plainName(callee)) {
      case "join" -> joinArguments(false);
      case "resolve" -> {
        if (tokens.is(callee - 2, "require") || tokens.is(callee - 2, "Promise")) {
          return false;
        }
        joinArguments(true);
      }
      case "dirname" -> value += "/..";
      case "fileURLToPath", "pathToFileURL", "normalize", "realpathSync", "URL" -> {}
      default -> {
        return false;
      }
    }
    first = tokens.callStart(open);
    last = tokens.partner(open);
    return true;
  }

  /** Bundlers tell equal names apart as {@code join2} or {@code join$1}. */
  private String plainName(int i) {
    String name = tokens.name(i);
    int end = name.length();
    while (end > 0 && "$0123456789".indexOf(name.charAt(end - 1)) >= 0) {
      end--;
    }
    return name.substring(0, end);
  }

  private void joinArguments(boolean resolving) {
    for (int i = last + 2; complete && tokens.kind(i - 1) == ',' && tokens.kind(i) != ')'; i += 2) {
      int kind = tokens.kind(i);
      String text = kind == Tokens.STRING || kind == Tokens.TEMPLATE_HEAD ? tokens.text(i) : "";
      complete = kind == Tokens.STRING && tokens.endsArgument(i);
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
