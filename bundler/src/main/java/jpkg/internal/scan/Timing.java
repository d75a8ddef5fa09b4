package jpkg.internal.scan;

import java.util.ArrayDeque;
import java.util.List;
import java.util.function.IntFunction;

/** When a piece of code runs, the surest first. */
public enum Timing {
  /** Whenever its script is loaded. */
  AT_LOAD,
  /** It is in a function. */
  LATER,
  /** Only if some test comes out so. */
  CONDITIONAL;

  /** The timing of each token, by its index. */
  static IntFunction<Timing> of(Tokens tokens) {
    var timings = new Timing[tokens.count()];
    var enclosing = new ArrayDeque<>(List.of(AT_LOAD));
    Timing now = AT_LOAD;
    for (int i = 0; i < timings.length; i++) {
      now = step(tokens, i, now, enclosing);
      timings[i] = now;
    }
    return token -> timings[token];
  }

  /** {@code enclosing} has the timing at each bracket that is open. */
  private static Timing step(Tokens tokens, int i, Timing before, ArrayDeque<Timing> enclosing) {
    int kind = tokens.kind(i);
    boolean closes = kind == ')' || kind == ']' || kind == '}' || kind == Tokens.TEMPLATE_TAIL;
    Timing now = closes && enclosing.size() > 1 ? enclosing.pop() : before;
    if (now != enclosing.getFirst() && startsAfresh(tokens, i)) {
      now = enclosing.getFirst();
    }
    Timing opened = now == CONDITIONAL ? now : openedBy(tokens, i);
    now = opened.compareTo(now) > 0 ? opened : now;
    if (kind == '(' || kind == '[' || kind == '{' || kind == Tokens.TEMPLATE_HEAD) {
      enclosing.push(now);
    }
    return now;
  }

  /** Whether the statement, or the element of a list, that came before has ended. */
  private static boolean startsAfresh(Tokens tokens, int i) {
    int before = tokens.kind(i - 1);
    if (before == ';' || before == ',' || tokens.kind(i) != Tokens.NAME) {
      return before == ';' || before == ',';
    }
    // With no semicolon, a name after a finished value starts the next statement.
    return switch (before) {
      case '}', ']', Tokens.STRING, Tokens.TEMPLATE_TAIL, Tokens.VALUE -> true;
      case ')' -> !tokens.isCondition(tokens.partner(i - 1));
      case Tokens.NAME ->
          tokens.line(i - 1) != tokens.line(i)
              && !tokens.is(i - 1, "else")
              && !tokens.is(i - 1, "await");
      default -> false;
    };
  }

  /** What this token makes of the rest of its statement. */
  private static Timing openedBy(Tokens tokens, int i) {
    int kind = tokens.kind(i);
    return switch (kind) {
      case '?' -> CONDITIONAL;
      case '&', '|' -> tokens.kind(i - 1) == kind ? CONDITIONAL : AT_LOAD;
      case Tokens.ARROW -> LATER;
      case ')' -> {
        int open = tokens.partner(i);
        yield tokens.isCondition(open) || tokens.is(open - 1, "switch")
            ? CONDITIONAL
            : tokens.kind(i + 1) == '{' || tokens.kind(i + 1) == ':' ? LATER : AT_LOAD;
      }
      case Tokens.NAME ->
          tokens.is(i, "else") ? CONDITIONAL : tokens.is(i, "class") ? LATER : AT_LOAD;
      default -> AT_LOAD;
    };
  }
}
