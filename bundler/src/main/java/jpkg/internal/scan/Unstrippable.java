package jpkg.internal.scan;

import org.jspecify.annotations.Nullable;

/**
 * TypeScript that stands for code, so that Node can't run it by stripping the types.
 *
 * @param what such as "an enum"
 */
public record Unstrippable(String what, int line) {
  /** The first such syntax in a script. */
  static @Nullable Unstrippable in(Tokens tokens) {
    for (int i = 0; i < tokens.count(); i++) {
      String what = at(tokens, i);
      if (what != null) {
        return new Unstrippable(what, tokens.line(i));
      }
      i = tokens.is(i, "declare") ? endOfDeclaration(tokens, i) : i;
    }
    return null;
  }

  /** Only a transform can help with a decorator: Node's own leaves it in. */
  public boolean isDecorator() {
    return what.equals("a decorator");
  }

  private static @Nullable String at(Tokens tokens, int i) {
    if (tokens.kind(i + 1) != Tokens.NAME) {
      return tokens.is(i, "export") && tokens.kind(i + 1) == '=' && !tokens.isProperty(i)
          ? "export ="
          : null;
    }
    if (tokens.kind(i) == '@') {
      return "a decorator";
    } else if (tokens.kind(i) == '<') {
      // Before a parenthesis it would be the type parameter of a function.
      boolean startsValue = "=(".indexOf(tokens.kind(i - 1)) >= 0 || tokens.is(i - 1, "return");
      return startsValue && tokens.kind(i + 2) == '>' && tokens.kind(i + 3) != '('
          ? "an assertion in angle brackets"
          : null;
    }
    return switch (tokens.isProperty(i) ? "" : tokens.name(i)) {
      case "enum" -> tokens.kind(i + 2) == '{' ? "an enum" : null;
      case "import" -> tokens.kind(i + 2) == '=' ? "import =" : null;
      case "module" -> tokens.kind(i + 2) == '{' ? "a module declaration" : null;
      case "namespace" -> holdsCode(tokens, i) ? "a namespace with code" : null;
      case "public", "private", "protected", "readonly", "override" ->
          tokens.is(tokens.enclosingParenthesis(i) - 1, "constructor")
                  && "(,".indexOf(tokens.kind(i - 1)) >= 0
                  && (tokens.kind(i + 2) == Tokens.NAME || ":,)=?".indexOf(tokens.kind(i + 2)) >= 0)
              ? "a parameter property"
              : null;
      default -> null;
    };
  }

  private static boolean holdsCode(Tokens tokens, int keyword) {
    int open = keyword + 2;
    while (tokens.kind(open) == '.') {
      open += 2;
    }
    for (int i = open + 1; tokens.kind(open) == '{' && i < tokens.partner(open); i++) {
      boolean declares = tokens.isDeclared(i + 1) || tokens.is(i, "class");
      boolean calls = tokens.isProperty(i) && tokens.kind(i + 1) == '(';
      if (calls
          || (declares && tokens.kind(i + 1) == Tokens.NAME && !tokens.is(i - 1, "declare"))) {
        return true;
      }
      i = "{(".indexOf(tokens.kind(i)) >= 0 ? tokens.partner(i) : i;
    }
    return false;
  }

  /** All in the block of a {@code declare} is stripped with it. */
  private static int endOfDeclaration(Tokens tokens, int keyword) {
    int i = keyword + 1;
    while (tokens.kind(i) == Tokens.NAME
        || tokens.kind(i) == Tokens.STRING
        || tokens.kind(i) == '.') {
      i++;
    }
    return tokens.kind(i) == '{' ? tokens.partner(i) : i - 1;
  }
}
