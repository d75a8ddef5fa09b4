package jpkg.internal.scan;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The names under which a script calls {@code require}. */
final class RequireAliases {
  private final Tokens tokens;
  private final Set<String> factories = new HashSet<>();

  /** For each name, whether every call of it is known to resolve from this script. */
  private final Map<String, Boolean> aliases = new HashMap<>();

  private final Set<Integer> definitions = new HashSet<>();
  private long factoryBits;
  private long aliasBits;

  RequireAliases(Tokens tokens) {
    this.tokens = tokens;
    for (int i = 0; i < tokens.count(); i++) {
      if (tokens.kind(i) == Tokens.NAME && isFactory(i)) {
        noteFactory(i);
      }
    }
  }

  /** Whether the name here is {@code createRequire}, perhaps renamed. */
  boolean isFactory(int i) {
    int length = tokens.length(i);
    if (length >= 13 && (tokens.kind(i + 1) == '(' || length == 13)) {
      return tokens.contains(i, "createRequire");
    }
    return (factoryBits & tokens.bit(i)) != 0 && factories.contains(tokens.name(i));
  }

  boolean isAlias(int i) {
    return switch (tokens.length(i)) {
          case 7 -> tokens.is(i, "require");
          case 9 -> tokens.is(i, "__require");
          case 23 -> tokens.is(i, "__non_webpack_require__");
          default -> false;
        }
        || ((aliasBits & tokens.bit(i)) != 0 && aliases.containsKey(tokens.name(i)));
  }

  boolean isCertain(int i) {
    return aliases.getOrDefault(tokens.name(i), true);
  }

  /** Notes that the script declares something by this name. */
  void declare(int i) {
    if (!definitions.contains(i)) {
      aliases.put(tokens.name(i), false);
    }
  }

  /** The parenthesis that opens the call of the factory here, or -1. */
  int callOf(int factory) {
    int open = tokens.kind(factory + 1) == ')' ? factory + 2 : factory + 1;
    return tokens.kind(open) == '(' ? open : -1;
  }

  /** Whether the call that opens here is given the script's own place. */
  boolean isBasedHere(int open) {
    return tokens.partner(open) == open + 2
        ? tokens.is(open + 1, "__filename")
        : tokens.partner(open) == open + 6 && tokens.is(open + 3, "meta");
  }

  private void noteFactory(int i) {
    int open = callOf(i);
    if (open < 0) {
      if ((tokens.is(i + 1, "as") || tokens.kind(i + 1) == ':')
          && tokens.kind(i + 2) == Tokens.NAME) {
        factories.add(tokens.name(i + 2));
        factoryBits |= tokens.bit(i + 2);
      }
      return;
    }
    int alias = tokens.assignee(tokens.callStart(open));
    int after = tokens.kind(tokens.partner(open) + 1);
    if (alias >= 0 && after != '(' && after != '.') {
      aliases.merge(tokens.name(alias), isBasedHere(open), Boolean::logicalAnd);
      aliasBits |= tokens.bit(alias);
      definitions.add(alias);
    }
  }
}
