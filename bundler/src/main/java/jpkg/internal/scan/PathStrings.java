package jpkg.internal.scan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import jpkg.internal.scan.Reference.Kind;
import jpkg.internal.vfs.SlashPaths;

/**
 * Finds the strings of a script that may be relative paths, whatever folder they count from. A
 * server names most of its files so.
 */
public final class PathStrings {
  /**
   * What a script says of paths.
   *
   * @param paths each is a {@code READ}, a {@code WRITE}, a {@code PATH} or, if nothing shows it to
   *     be a path, a {@code MENTION}; it is guarded unless it surely counts from the working folder
   * @param holders the paths that variables and properties hold, by their names
   * @param writtenNames the variables and properties that are written to, wherever they were set
   * @param tended the names and strings in the calls that make a folder, or ask if a path exists
   */
  public record Result(
      List<Reference> paths,
      Map<String, Reference> holders,
      Set<String> writtenNames,
      Set<String> tended) {}

  private static final int LONGEST = 200;
  private static final Pattern PLAIN = Pattern.compile("[^\\x00-\\x1f:*?\"<>|]+");

  /** The options by which libraries are told where to write. */
  private static final Pattern WRITTEN_OPTION =
      Pattern.compile("dest|destination|uploadDir|tempFileDir|storage|dataDir");

  private static final Pattern TENDING =
      Pattern.compile("(mkdirp?|ensureDir|exists|pathExists)(Sync)?");

  private final Tokens tokens;
  private final byte[] source;
  private final List<Reference> found = new ArrayList<>();
  private final Map<String, Reference> variables = new HashMap<>();
  private final Set<String> writtenNames = new HashSet<>();
  private final Set<String> tended = new HashSet<>();
  private int line = 1;
  private int lineCountedTo;

  private PathStrings(byte[] source) {
    this.source = source;
    tokens = Lexer.split(source);
  }

  public static Result in(byte[] source) {
    var scan = new PathStrings(source);
    for (int i = 0; i < scan.tokens.count(); i++) {
      if (scan.tokens.kind(i) == '(') {
        scan.call(i);
      }
      i = scan.tokens.kind(i) == Tokens.NAME ? scan.variable(i) : scan.string(i);
    }
    return new Result(scan.found, scan.variables, scan.writtenNames, scan.tended);
  }

  private void call(int open) {
    if (TENDING.matcher(tokens.name(tokens.callee(open))).matches()) {
      for (int i = open + 1; i < tokens.partner(open); i++) {
        boolean isText = tokens.kind(i) >= Tokens.STRING && tokens.kind(i) <= Tokens.TEMPLATE_TAIL;
        tended.add(isText ? tokens.text(i) : tokens.name(i));
      }
    }
  }

  /** Reads the path that starts with this string, and gives its last token. */
  private int string(int first) {
    int kind = tokens.kind(first);
    if (kind < Tokens.STRING || kind > Tokens.TEMPLATE_TAIL || tokens.length(first) > LONGEST) {
      return first;
    }
    int open = joinAround(first);
    boolean appended = kind > Tokens.TEMPLATE_HEAD || tokens.kind(first - 1) == '+';
    var text = new StringBuilder(tokens.text(first));
    int last = first;
    while (open >= 0 && tokens.kind(last + 1) == ',' && tokens.kind(last + 2) == Tokens.STRING) {
      last += 2;
      text.append('/').append(tokens.text(last));
    }
    String path = SlashPaths.ofWritten(text.toString());
    path = open >= 0 || appended ? path.replaceFirst("^/", "") : path;
    if (path.startsWith("/") || !PLAIN.matcher(path).matches()) {
      return last;
    }
    int start = open >= 0 ? tokens.callStart(open) : appended ? operandBefore(first) : first;
    Kind use = useOf(start);
    boolean fromWorkingFolder =
        tokens.is(first - 4, "cwd")
            || (open >= 0 ? open == first - 1 : !appended && use != Kind.PATH);
    boolean isPath = open >= 0 || use != Kind.PATH || path.contains("/");
    var reference =
        new Reference(isPath ? use : Kind.MENTION, path, lineOf(first), !fromWorkingFolder);
    found.add(reference);
    // The start may also be a default, as in process.env.DIR || 'store'.
    int holder = holderOf(isDefault(start) ? tokens.chainStart(start - 3) : start);
    if (holder >= 0) {
      variables.put(tokens.name(holder), reference);
    }
    return last;
  }

  /** The variable or property that is set to the expression which starts here, or -1. */
  private int holderOf(int start) {
    int assignee = tokens.assignee(start);
    boolean set = tokens.kind(start - 1) == ':' || tokens.kind(start - 1) == '=';
    return assignee < 0 && set && tokens.kind(start - 2) == Tokens.NAME ? start - 2 : assignee;
  }

  private int variable(int i) {
    // Minifiers give one short name to many variables.
    if (tokens.length(i) <= 2 || ".(=:".indexOf(tokens.kind(i + 1)) >= 0) {
      return i;
    }
    int start = tokens.chainStart(i);
    int open = joinAround(start);
    boolean joined = open >= 0 && open == start - 1;
    boolean templated = tokens.kind(start - 1) == Tokens.TEMPLATE_HEAD;
    Kind use = useOf(joined ? tokens.callStart(open) : templated ? start - 1 : start);
    if (use == Kind.PATH && !joined) {
      return i;
    }
    boolean extended = joined && tokens.kind(i + 2) == Tokens.STRING;
    Reference held = variables.get(tokens.name(i));
    if (held != null) {
      String path = held.text() + (extended ? "/" + tokens.text(i + 2) : "");
      found.add(new Reference(use, path, held.line(), held.guarded()));
    } else if (use == Kind.WRITE) {
      writtenNames.add(tokens.name(i));
    }
    return i;
  }

  private boolean isDefault(int start) {
    int operator = tokens.kind(start - 1);
    return (operator == '|' || operator == '?') && tokens.kind(start - 2) == operator;
  }

  /** The start of what a piece is appended to, as in {@code base + '/a'} or a template. */
  private int operandBefore(int piece) {
    int operand = tokens.chainStart(tokens.kind(piece - 1) == '+' ? piece - 2 : piece - 1);
    return tokens.kind(operand - 1) == Tokens.TEMPLATE_HEAD ? operand - 1 : operand;
  }

  /** The parenthesis of the {@code join} or {@code resolve} that has this argument, or -1. */
  private int joinAround(int i) {
    boolean argument = tokens.kind(i - 1) == '(' || tokens.kind(i - 1) == ',';
    int open = argument ? tokens.enclosingParenthesis(i) : -1;
    int callee = open < 0 ? -1 : tokens.callee(open);
    boolean joins = tokens.is(callee, "join") && tokens.partner(open) > open + 2;
    boolean resolves =
        tokens.is(callee, "resolve")
            && !tokens.is(callee - 2, "require")
            && !tokens.is(callee - 2, "Promise");
    return joins || resolves ? open : -1;
  }

  /** What is done with the expression that starts here. */
  private Kind useOf(int start) {
    if (tokens.kind(start - 1) == ':' && WRITTEN_OPTION.matcher(tokens.name(start - 2)).matches()) {
      return Kind.WRITE;
    }
    boolean argument = tokens.kind(start - 1) == '(' || tokens.kind(start - 1) == ',';
    int open = argument ? tokens.enclosingParenthesis(start) : -1;
    if (open < 0) {
      return Kind.PATH;
    }
    String function = tokens.name(tokens.callee(open));
    // Multer takes its folder through a callback.
    if (function.equals("cb") && tokens.is(open + 1, "null")) {
      return Kind.WRITE;
    }
    Kind use = PathUse.of(function, open == start - 1).kind();
    return use == Kind.RUN ? Kind.READ : use;
  }

  private int lineOf(int token) {
    for (int end = tokens.start(token); lineCountedTo < end; lineCountedTo++) {
      line += source[lineCountedTo] == '\n' ? 1 : 0;
    }
    return line;
  }
}
