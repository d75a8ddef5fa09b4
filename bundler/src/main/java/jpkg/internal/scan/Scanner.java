package jpkg.internal.scan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import jpkg.internal.scan.Reference.Kind;

/** Finds the modules and paths that a JavaScript or TypeScript file names by literals. */
final class Scanner {
  private final boolean typescript;
  private final Tokens tokens;
  private final IntFunction<Timing> timings;
  private final RequireAliases aliases;
  private final List<Reference> found = new ArrayList<>();
  private final List<Reference> relativeStrings = new ArrayList<>();

  /** The variables that hold a known path. */
  private final Map<String, String> paths = new HashMap<>();

  private long pathBits;
  private int guardedUntil = -1;
  private boolean checksExistence;
  private boolean knowsPackaging;
  private boolean loadsModuleApi;
  private boolean loadsByVariable;
  private boolean hooksLoader;

  Scanner(Tokens tokens, boolean typescript, IntFunction<Timing> timings) {
    this.tokens = tokens;
    this.typescript = typescript;
    this.timings = timings;
    aliases = new RequireAliases(tokens);
    for (int i = 0; i < tokens.count(); i++) {
      if (tokens.kind(i) == Tokens.NAME) {
        name(i);
      } else if (tokens.kind(i) == Tokens.STRING && tokens.startsWith(i, ".")) {
        mention(i);
      }
    }
  }

  boolean hooksLoader() {
    return hooksLoader;
  }

  /** What a script writes itself need not exist at the build. */
  private boolean isWritten(String path) {
    for (Reference other : found) {
      if (other.kind() == Kind.WRITE && (path + "/").startsWith(other.text() + "/")) {
        return true;
      }
    }
    return false;
  }

  /**
   * The references in the order of the source, with candidates last. Each path gets what the rest
   * of the script says of it.
   */
  List<Reference> references() {
    var withKnownUse = new HashSet<String>();
    for (Reference reference : found) {
      Kind kind = reference.kind();
      if (kind == Kind.READ || kind == Kind.RUN || kind == Kind.WRITE) {
        withKnownUse.add(reference.text());
      }
    }
    var references = new ArrayList<Reference>();
    for (Reference reference : found) {
      Kind kind = reference.kind();
      boolean guarded =
          reference.guarded()
              || (kind == Kind.WRITE && knowsPackaging)
              || ((kind == Kind.READ || kind == Kind.RUN)
                  && (checksExistence || knowsPackaging || isWritten(reference.text())));
      if (kind != Kind.PATH || !withKnownUse.contains(reference.text())) {
        references.add(
            new Reference(kind, reference.text(), reference.line(), guarded, reference.timing()));
      }
    }
    if (loadsByVariable) {
      var named = new HashSet<String>();
      found.forEach(reference -> named.add(reference.text()));
      relativeStrings.stream().filter(each -> named.add(each.text())).forEach(references::add);
    }
    return List.copyOf(references);
  }

  private void loaderHook(int i) {
    boolean registers = tokens.is(i, "register") && tokens.kind(i + 1) == '(' && loadsModuleApi;
    if (registers) {
      call(Kind.IMPORT_RESOLVE, i, i + 1, true);
    }
    hooksLoader |= registers || tokens.is(i, "registerHooks") || tokens.is(i, "_resolveFilename");
  }

  private void name(int i) {
    loaderHook(i);
    if (aliases.isFactory(i)) {
      int open = aliases.callOf(i);
      if (open >= 0) {
        use(i, tokens.partner(open), !aliases.isBasedHere(open));
      }
    } else if (tokens.isProperty(i)) {
      property(i);
    } else if (aliases.isAlias(i)) {
      alias(i);
    } else if (!keyword(i) && (pathBits & tokens.bit(i)) != 0) {
      variable(i);
    }
  }

  /** Packages hide {@code import()} from compilers and bundlers behind a function of their own. */
  private void mention(int i) {
    String text = tokens.text(i);
    boolean known = !found.isEmpty() && found.get(found.size() - 1).text().equals(text);
    if (!known && (text.startsWith("./") || text.startsWith("../"))) {
      boolean script = text.endsWith(".js") || text.endsWith(".mjs") || text.endsWith(".cjs");
      boolean isArgument = tokens.kind(i - 1) == '(' && tokens.kind(i + 1) == ')';
      if (script && isArgument) {
        add(Kind.MENTION, text, i, true);
      } else if (tokens.kind(i - 1) == ':' && tokens.kind(i - 2) == Tokens.NAME) {
        // Libraries load what an option names, as pino does a transport.
        add(Kind.CANDIDATE, text, i, true);
      } else {
        relativeStrings.add(
            new Reference(Kind.CANDIDATE, text, tokens.line(i), true, Timing.LATER));
      }
    }
  }

  private void property(int i) {
    switch (tokens.length(i)) {
      case 3 -> knowsPackaging |= tokens.is(i, "pkg") && tokens.is(i - 2, "process");
      case 5 -> knowsPackaging |= tokens.is(i, "isSea");
      case 7 -> {
        if (tokens.is(i, "require") && tokens.is(i - 2, "module")) {
          use(i, i, false);
        }
        loadsByVariable |= tokens.is(i, "require") && tokens.is(i - 2, "main");
      }
      case 10 -> checksExistence |= tokens.is(i, "existsSync") || tokens.is(i, "accessSync");
      default -> {}
    }
  }

  private boolean keyword(int i) {
    switch (tokens.length(i)) {
      case 3, 5 -> {
        if (tokens.is(i, "try") || tokens.is(i, "catch")) {
          int block = tokens.kind(i + 1) == '(' ? tokens.partner(i + 1) + 1 : i + 1;
          guardUntil(tokens.kind(block) == '{' ? tokens.partner(block) : -1);
          return true;
        }
        knowsPackaging |= tokens.is(i, "isSea");
      }
      case 6 -> {
        if (tokens.is(i, "import")) {
          importKeyword(i);
          return true;
        }
        if (tokens.is(i, "export") && (tokens.kind(i + 1) == '*' || tokens.kind(i + 1) == '{')) {
          fromClause(i);
          return true;
        }
      }
      case 9, 10 -> {
        if (tokens.is(i, "__dirname") || tokens.is(i, "__filename")) {
          path(i, i, tokens.length(i) == 9 ? "." : "./" + PathExpression.SELF);
          return true;
        }
        checksExistence |= tokens.is(i, "existsSync") || tokens.is(i, "accessSync");
      }
      default -> {}
    }
    return false;
  }

  private void guardUntil(int token) {
    guardedUntil = Math.max(guardedUntil, token);
  }

  private void alias(int i) {
    if (tokens.isDeclared(i)) {
      aliases.declare(i);
    } else if (!(tokens.is(i - 3, "type") && tokens.is(i - 4, "import"))) {
      // In a bundle's module wrappers, require is a parameter that never looks at the disk.
      guardUntil(tokens.parameterScopeEnd(i));
      use(i, i, !aliases.isCertain(i));
    }
  }

  /** Reads what follows a {@code require} function whose last token is {@code end}. */
  private void use(int at, int end, boolean doubtful) {
    if (tokens.kind(end + 1) == '.' && tokens.is(end + 2, "resolve")) {
      call(Kind.REQUIRE_RESOLVE, at, end + 3, doubtful || tokens.kind(end + 5) == ',');
    } else {
      call(Kind.REQUIRE, at, end + 1, doubtful);
    }
  }

  private void call(Kind kind, int at, int open, boolean doubtful) {
    int argument = open + 1;
    int argumentKind = tokens.kind(argument);
    if (tokens.kind(open) != '(') {
      return;
    } else if (argumentKind != Tokens.STRING && argumentKind != Tokens.TEMPLATE_HEAD) {
      loadsByVariable = true;
      branches(kind, at, open);
      return;
    }
    var text = new StringBuilder(tokens.text(argument));
    while (argumentKind == Tokens.STRING
        && tokens.kind(argument + 1) == '+'
        && tokens.kind(argument + 2) == Tokens.STRING) {
      argument += 2;
      text.append(tokens.text(argument));
    }
    if (argumentKind == Tokens.STRING && tokens.endsArgument(argument)) {
      boolean hinted =
          tokens.kind(argument + 1) == ',' && tokens.kind(argument + 2) == Tokens.STRING;
      String hint = hinted ? tokens.text(argument + 2) : "";
      if (hint.equals("must-exclude")) {
        add(Kind.EXCLUDE, text.toString(), at, true);
      } else {
        add(kind, text.toString(), at, doubtful || hint.equals("may-exclude"));
      }
    } else if (!text.isEmpty()) {
      add(Kind.COMPUTED, text.toString(), at, doubtful);
    }
  }

  /** Either name in {@code require(test ? 'a' : 'b')} may be loaded, and either may be absent. */
  private void branches(Kind kind, int at, int open) {
    for (int i = open + 1; i < tokens.partner(open); i++) {
      int token = tokens.kind(i);
      if (token == '(' || token == '[' || token == '{') {
        i = Math.max(i, tokens.partner(i));
      } else if (token == Tokens.STRING
          && "?:|".indexOf(tokens.kind(i - 1)) >= 0
          && ":)".indexOf(tokens.kind(i + 1)) >= 0) {
        add(kind, tokens.text(i), at, true);
      }
    }
  }

  private void importKeyword(int i) {
    switch (tokens.kind(i + 1)) {
      case '(' -> dynamicImport(i);
      case '.' -> importMeta(i);
      case Tokens.STRING -> add(Kind.IMPORT, tokens.text(i + 1), i, false);
      default -> {
        boolean typeIsAName =
            tokens.kind(i + 2) == ','
                || (tokens.is(i + 2, "from") && tokens.kind(i + 3) == Tokens.STRING);
        if (!tokens.is(i + 1, "type") || typeIsAName) {
          fromClause(i);
        }
      }
    }
  }

  private void dynamicImport(int i) {
    int close = tokens.partner(i + 1);
    String member = tokens.kind(close + 1) == '.' ? tokens.name(close + 2) : "";
    boolean awaited = member.isEmpty() || member.equals("then") || member.equals("finally");
    boolean isType = tokens.is(i - 1, "typeof") || !(awaited || member.equals("catch"));
    if (!(typescript && isType)) {
      call(Kind.IMPORT, i, i + 1, isCaught(close));
    }
  }

  /** Whether the promise that ends here has a handler for its rejection. */
  private boolean isCaught(int end) {
    int close = end;
    while (tokens.kind(close + 1) == '.' && tokens.kind(close + 3) == '(') {
      int open = close + 3;
      boolean then = tokens.is(close + 2, "then");
      if (tokens.is(close + 2, "catch") || (then && hasSecondArgument(open))) {
        return true;
      }
      close = tokens.partner(open);
    }
    return false;
  }

  private boolean hasSecondArgument(int open) {
    for (int i = open + 1; i < tokens.partner(open) - 1; i++) {
      int kind = tokens.kind(i);
      if (kind == ',') {
        return true;
      }
      i = kind == '(' || kind == '[' || kind == '{' ? tokens.partner(i) : i;
    }
    return false;
  }

  private void importMeta(int i) {
    if (tokens.is(i + 2, "meta") && tokens.kind(i + 3) == '.') {
      switch (tokens.name(i + 4)) {
        case "resolve" -> call(Kind.IMPORT_RESOLVE, i, i + 5, true);
        case "dirname" -> path(i, i + 4, ".");
        case "url", "filename" -> path(i, i + 4, "./" + PathExpression.SELF);
        default -> {}
      }
    }
  }

  private void fromClause(int keyword) {
    for (int i = keyword + 1; i < tokens.count(); i++) {
      int kind = tokens.kind(i);
      if (kind == Tokens.STRING && tokens.is(i - 1, "from")) {
        add(Kind.IMPORT, tokens.text(i), keyword, false);
        return;
      } else if (kind == '{' && tokens.is(tokens.partner(i) + 1, "from")) {
        i = tokens.partner(i);
      } else if (tokens.is(i, "import") && !tokens.is(i - 1, "as")) {
        return;
      } else if (kind != Tokens.NAME && kind != ',' && kind != '*' && !tokens.is(i - 1, "as")) {
        return;
      }
    }
  }

  private void variable(int i) {
    String name = tokens.name(i);
    String value = paths.get(name);
    if (value == null) {
      return;
    }
    boolean assigned = tokens.kind(i + 1) == '=' && tokens.kind(i + 2) != '=';
    if (assigned || tokens.isDeclared(i) || tokens.parameterScopeEnd(i) >= 0) {
      paths.remove(name);
    } else {
      path(i, i, value);
    }
  }

  private void path(int first, int last, String start) {
    var expression = new PathExpression(tokens, start, true, first, last, token -> null);
    boolean complete = expression.isComplete();
    int assignee = tokens.assignee(expression.first());
    if (assignee >= 0 && complete && ".(?|&=[".indexOf(tokens.kind(expression.last() + 1)) < 0) {
      paths.put(tokens.name(assignee), expression.value());
      pathBits |= tokens.bit(assignee);
    }
    String path = expression.path();
    if (path.contains(PathExpression.SELF)) {
      return;
    }
    int before = tokens.kind(expression.first() - 1);
    boolean argument =
        (before == '(' || before == ',') && (!complete || tokens.endsArgument(expression.last()));
    int open = argument ? tokens.enclosingParenthesis(expression.first()) : -1;
    int callee = open < 0 ? -1 : tokens.callee(open);
    boolean loads =
        tokens.kind(callee) == Tokens.NAME
            && (aliases.isAlias(callee) || tokens.is(callee, "import"));
    String function = tokens.name(callee);
    Kind use =
        switch (PathAction.ofCall(function, before == '(')) {
          case READ -> Kind.READ;
          case RUN -> Kind.RUN;
          case WRITE, MAKE -> Kind.WRITE;
          default -> Kind.PATH;
        };
    // Other calls have a callback or a promise, which may take the error.
    boolean mustExist = use == Kind.RUN || (use == Kind.READ && function.endsWith("Sync"));
    if (loads) {
      add(
          complete ? Kind.REQUIRE : Kind.COMPUTED,
          complete ? path : path + "/",
          first,
          isCaught(tokens.partner(open)));
    } else if (use == Kind.WRITE) {
      add(Kind.WRITE, path, first, expression.isEscapable());
    } else if (complete || !path.equals(".")) {
      add(complete ? use : Kind.PATH, path, first, !complete || !mustExist);
    }
  }

  private void add(Kind kind, String text, int token, boolean guarded) {
    loadsModuleApi |= text.equals("module") || text.equals("node:module");
    found.add(
        new Reference(
            kind, text, tokens.line(token), guarded || token < guardedUntil, timings.apply(token)));
  }
}
