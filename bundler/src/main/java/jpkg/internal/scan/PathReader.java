package jpkg.internal.scan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import jpkg.internal.vfs.SlashPaths;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a script does with paths, whatever folder they count from. It follows a path through
 * the variables and the one-line functions that hold it.
 */
final class PathReader {
  private static final int LONGEST = 200;
  private static final Pattern RELATIVE = Pattern.compile("(?!/)[^\\x00-\\x1f:*?\"<>|]+");

  /** Too many things are called so for a match between scripts to mean anything. */
  private static final Set<String> COMMON_NAMES =
      Set.of(
          "path", "file", "name", "filename", "dir", "url", "src", "dest", "key", "value", "type");

  /**
   * A path so far.
   *
   * @param isWord whether it is a bare string such as 'data', which only its use shows to be a path
   */
  private record Value(
      String base, String text, boolean complete, boolean isWord, boolean isRelative) {
    Value(String base, String text, boolean isWord) {
      this(base, text, true, isWord, false);
    }
  }

  private final Tokens tokens;
  private final List<PathUse> uses = new ArrayList<>();
  private final Map<String, PathUse> shared = new HashMap<>();
  private final Map<String, PathUse> defined = new HashMap<>();
  private final Map<String, Value> variables = new HashMap<>();

  /** Up to which token a parameter or another declaration hides each name. */
  private final Map<String, Integer> hiddenUntil = new HashMap<>();

  /** What a variable holds counts as passed on, unless the script shows its use. */
  private final Map<String, PathUse> unused = new LinkedHashMap<>();

  private long variableBits;

  PathReader(Tokens tokens) {
    this.tokens = tokens;
    for (int i = 0; i < tokens.count(); i++) {
      take(i);
    }
    // A function may use a constant that is defined below it.
    uses.replaceAll(
        use -> defined.containsKey(use.base()) ? use.from(defined.get(use.base())) : use);
    uses.addAll(unused.values());
  }

  List<PathUse> uses() {
    return uses;
  }

  Map<String, PathUse> shared() {
    return shared;
  }

  private void take(int i) {
    int kind = tokens.kind(i);
    if (kind == Tokens.NAME && mayStartAPath(i)) {
      name(i);
    } else if (kind == Tokens.STRING || kind == Tokens.TEMPLATE_HEAD) {
      string(i);
    }
  }

  /** A quick test, which most names fail: it may hold a path, or stands where a path is used. */
  private boolean mayStartAPath(int i) {
    int next = tokens.kind(i + 1);
    if (next == '.'
        || (variableBits & tokens.bit(i)) != 0
        || PathExpression.placeAt(tokens, i) != null
        || tokens.is(i, "cwd")) {
      return next != '.';
    }
    int last = next == '(' ? tokens.partner(i + 1) : i;
    int after = tokens.kind(last + 1);
    int before = tokens.kind(tokens.chainStart(i) - 1);
    boolean isExtended =
        (after == '+' || after == ',') ? tokens.isText(last + 2) : before == Tokens.TEMPLATE_HEAD;
    return isExtended
        || (tokens.length(i) > 2 && (before == '(' || before == ',' || before == ':'));
  }

  private void string(int i) {
    boolean isSpecifier =
        tokens.is(i - 1, "from")
            || tokens.is(i - 1, "import")
            || (tokens.kind(i - 1) == '('
                && (tokens.is(i - 2, "require")
                    || tokens.is(i - 2, "import")
                    || tokens.is(i - 2, "URL")
                    || (tokens.is(i - 2, "resolve")
                        && tokens.name(i - 4).matches("meta|\\w*[rR]eq(uire)?\\d*"))));
    if (tokens.length(i) > LONGEST || isSpecifier || continuesAPath(i)) {
      return;
    }
    String text = SlashPaths.ofWritten(tokens.text(i));
    if (RELATIVE.matcher(text).matches()) {
      boolean isWord = text.indexOf('/') < 0 && text.lastIndexOf('.') <= 0;
      grow(
          new Value(
              PathUse.WORKING_FOLDER, "./" + text, tokens.kind(i) == Tokens.STRING, isWord, true),
          i,
          i);
    }
  }

  private void name(int i) {
    String place = PathExpression.placeAt(tokens, i);
    if (place != null) {
      grow(new Value(PathUse.SCRIPT_FOLDER, place, false), tokens.chainStart(i), i);
      return;
    }
    String name = tokens.name(i);
    int scopeEnd = tokens.isProperty(i) ? -1 : tokens.parameterScopeEnd(i);
    if (scopeEnd >= 0 || tokens.isDeclared(i)) {
      hiddenUntil.put(name, scopeEnd >= 0 ? scopeEnd : tokens.count());
      return;
    }
    int next = tokens.kind(i + 1);
    int first = tokens.chainStart(i);
    int last = next == '(' ? tokens.partner(i + 1) : i;
    boolean isHidden = !tokens.isProperty(i) && hiddenUntil.getOrDefault(name, -1) > i;
    Value held =
        isHidden || (tokens.isProperty(i) && !tokens.is(i - 2, "this"))
            ? null
            : variables.get(name);
    if (next == '=' || (next == ':' && tokens.kind(first - 1) != '?') || continuesAPath(first)) {
      return;
    } else if (held != null) {
      unused.remove(name);
      grow(held, first, last);
    } else if (name.equals(PathUse.WORKING_FOLDER) && next == '(') {
      grow(new Value(name, ".", false), first, last);
    } else if (!PathExpression.passesOn(name)
        && !name.equals("homedir")
        && !name.equals("tmpdir")) {
      boolean isKnownElsewhere =
          !isHidden && isTelling(name) && !name.equals(PathUse.WORKING_FOLDER);
      grow(new Value(isKnownElsewhere ? name : "", "./", true), first, last);
    }
  }

  /** Whether an expression is a later part of a path, and so was read with its start. */
  private boolean continuesAPath(int first) {
    int before = tokens.kind(first - 1);
    if (before != ',') {
      return before == '+' || before == Tokens.TEMPLATE_MIDDLE;
    }
    int open = tokens.enclosingParenthesis(first);
    return open >= 0
        && PathExpression.passesOn(tokens.name(tokens.callee(open)))
        && !tokens.is(open - 1, "URL");
  }

  /** Takes the widest expression around some tokens whose value is known. */
  private void grow(Value start, int first, int last) {
    var path =
        new PathExpression(tokens, start.text(), start.complete(), first, last, this::constant);
    while (isDefault(path.first())) {
      int test = tokens.chainStart(path.first() - 3);
      path =
          new PathExpression(
              tokens, path.value(), path.isComplete(), test, path.last(), this::constant);
    }
    boolean isWord =
        start.isWord() && path.value().equals(start.text()) && tokens.kind(path.last()) != ')';
    // Nothing has been added to a name that this script doesn't define.
    boolean isOfAName = path.value().equals("./");
    int from = outermostCall(path.first());
    PathAction action = actionAt(from);
    if (isOfAName && (action == PathAction.PASS || start.base().isEmpty())) {
      return;
    }
    var use =
        new PathUse(
            action,
            start.base(),
            path.path(),
            path.prefix(),
            start.isRelative(),
            tokens.line(first));
    int holder = holderAt(from);
    boolean isVariable =
        holder >= 0
            && tokens.kind(from - 1) != ':'
            && (!tokens.isProperty(holder) || tokens.is(holder - 2, "this"));
    if (isVariable) {
      variableBits |= tokens.bit(holder);
      keep(
          tokens.name(holder),
          new Value(start.base(), path.value(), path.isComplete(), isWord, start.isRelative()),
          use);
    } else if (action != PathAction.NONE && !(isWord && action == PathAction.PASS)) {
      uses.add(use);
    }
    if (!isOfAName
        && (!isVariable || tokens.isProperty(holder) || tokens.is(holder - 2, "export"))) {
      share(holder < 0 && isShorthandProperty(first) ? first : holder, use);
    }
  }

  /** Other scripts may know the path by the name at this token. */
  private void share(int name, PathUse use) {
    if (isTelling(tokens.name(name))) {
      shared.put(tokens.name(name), use);
    }
  }

  private boolean isShorthandProperty(int i) {
    return "{,".indexOf(tokens.kind(i - 1)) >= 0 && ",}".indexOf(tokens.kind(i + 1)) >= 0;
  }

  private void keep(String name, Value value, PathUse use) {
    variables.put(name, value);
    if (isTelling(name)
        && !name.equals(PathUse.WORKING_FOLDER)
        && !name.equals(PathUse.SCRIPT_FOLDER)) {
      defined.put(name, use);
    }
    hiddenUntil.remove(name);
    PathUse earlier = value.isWord() ? unused.remove(name) : unused.put(name, use);
    if (earlier != null) {
      uses.add(earlier);
    }
  }

  /** The text of a variable that holds a plain string, as a later part of a path. */
  private @Nullable String constant(int i) {
    String name = tokens.name(i);
    Value held = hiddenUntil.getOrDefault(name, -1) > i ? null : variables.get(name);
    if (held == null || !held.complete() || !held.base().equals(PathUse.WORKING_FOLDER)) {
      return null;
    }
    unused.remove(name);
    return held.text();
  }

  /** As the string is in {@code process.env.DIR || 'store'}. */
  private boolean isDefault(int first) {
    int operator = tokens.kind(first - 1);
    return (operator == '|' || operator == '?') && tokens.kind(first - 2) == operator && first > 2;
  }

  /** A path of which only the start is known is still the result of the joins around it. */
  private int outermostCall(int first) {
    int start = first;
    while (tokens.kind(start - 1) == '('
        && PathExpression.passesOn(tokens.name(tokens.callee(start - 1)))) {
      start = tokens.callStart(start - 1);
    }
    return start;
  }

  private PathAction actionAt(int start) {
    int before = tokens.kind(start - 1);
    if (before == ':') {
      return PathAction.ofOption(tokens.name(start - 2));
    }
    // As in spawn(process.execPath, ['task.js'])
    if (before == '[' && tokens.kind(start - 2) == ',' && namesNode(start - 3)) {
      int call = tokens.enclosingParenthesis(start - 3);
      return call < 0 || hasArgument(call, "cwd") ? PathAction.PASS : PathAction.RUN;
    }
    int open = before == '(' || before == ',' ? tokens.enclosingParenthesis(start) : -1;
    if (open < 0) {
      return PathAction.PASS;
    }
    String function = tokens.name(tokens.callee(open));
    if (tokens.is(open + 1, "null")
        && List.of("cb", "callback", "done", "next").contains(function)) {
      // Multer takes its folder through a callback.
      return PathAction.STORE;
    } else if (function.equals("open") || function.equals("openSync")) {
      return hasArgument(open, "[wa]x?\\+?|r\\+") ? PathAction.WRITE : PathAction.PASS;
    }
    PathAction action = PathAction.ofCall(function, before == '(');
    if (action == PathAction.RUN && hasArgument(open, "cwd")) {
      return PathAction.PASS;
    }
    return action == PathAction.STORE
            && hasArgument(open, "read[oO]nly|OPEN_READONLY|fileMustExist")
        ? PathAction.READ
        : action;
  }

  private boolean namesNode(int i) {
    return tokens.is(i, "execPath")
        || (tokens.kind(i) == Tokens.STRING && tokens.text(i).equals("node"));
  }

  /** Whether a name or a string near the end of the call's arguments matches. */
  private boolean hasArgument(int open, String pattern) {
    int close = tokens.partner(open);
    for (int i = Math.max(open + 2, close - 16); i < close; i++) {
      String word = tokens.kind(i) == Tokens.STRING ? tokens.text(i) : tokens.name(i);
      if (word.matches(pattern) && !tokens.is(i + 2, "false")) {
        return true;
      }
    }
    return false;
  }

  /** The variable, property or function whose value is the expression that starts here, or -1. */
  private int holderAt(int start) {
    int before = tokens.kind(start - 1);
    if (before == Tokens.ARROW) {
      return tokens.assignee(tokens.kind(start - 2) == ')' ? tokens.partner(start - 2) : start - 2);
    } else if (tokens.is(start - 1, "return")
        && tokens.kind(start - 2) == '{'
        && tokens.kind(start - 3) == ')') {
      int name = tokens.partner(start - 3) - 1;
      return tokens.is(name - 1, "function") ? name : -1;
    }
    int assignee = tokens.assignee(start);
    boolean isSet = before == '=' || (before == ':' && tokens.kind(start - 3) != '?');
    return assignee < 0 && isSet && tokens.kind(start - 2) == Tokens.NAME ? start - 2 : assignee;
  }

  /** Minifiers give one short name to many variables. */
  private static boolean isTelling(String name) {
    return name.length() > 2 && !COMMON_NAMES.contains(name);
  }
}
