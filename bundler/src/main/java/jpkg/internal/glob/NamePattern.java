package jpkg.internal.glob;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * The part of a glob between two slashes. It tracks every position that a prefix can reach, so no
 * pattern makes it backtrack.
 */
final class NamePattern {
  private static final int MAX_NESTING = 16;

  private sealed interface Part {}

  private record Star() implements Part {}

  private record Literal(char value) implements Part {}

  private record OneOf(IntPredicate accepts) implements Part {}

  private record Group(char operator, List<List<Part>> choices) implements Part {}

  private final String source;
  private final boolean dots;
  private final List<Part> parts;

  /** The literal characters at the end, which turn most names away at once. */
  private final String suffix;

  private int position;

  NamePattern(String source, boolean dots) {
    this.source = source;
    this.dots = dots;
    parts = sequence(0);
    var tail = new StringBuilder();
    for (int i = parts.size() - 1; i >= 0 && parts.get(i) instanceof Literal literal; i--) {
      tail.insert(0, literal.value());
    }
    suffix = tail.toString();
  }

  boolean isGlobstar() {
    return source.equals("**");
  }

  boolean isLiteral() {
    return suffix.length() == parts.size();
  }

  /** Whether it spells out any part of a name. */
  boolean isSpecific() {
    return !source.replace("*", "").replace("?", "").replace(".", "").isEmpty();
  }

  String literal() {
    return suffix;
  }

  boolean matches(String name) {
    // Frameworks name files "[id].js" and "(group)", and users write those as they are.
    if (name.equals(isLiteral() ? suffix : source)) {
      return true;
    }
    if (isLiteral() || !name.endsWith(suffix) || name.equals("..")) {
      return false;
    }
    char first = source.charAt(0);
    if (!dots && name.startsWith(".") && (first == '*' || first == '?')) {
      return false;
    }
    if (parts.size() == suffix.length() + 1 && parts.get(0) instanceof Star) {
      return true;
    }
    return new Match(name).ends(parts, 0).get(name.length());
  }

  private List<Part> sequence(int depth) {
    if (depth > MAX_NESTING) {
      throw new IllegalArgumentException("its groups nest more than " + MAX_NESTING + " deep");
    }
    var sequence = new ArrayList<Part>();
    while (position < source.length()) {
      char c = source.charAt(position);
      if (depth > 0 && (c == '|' || c == ')')) {
        break;
      }
      Part part = part(depth);
      boolean repeatsStar =
          part instanceof Star
              && !sequence.isEmpty()
              && sequence.get(sequence.size() - 1) instanceof Star;
      if (!repeatsStar) {
        sequence.add(part);
      }
    }
    return sequence;
  }

  private Part part(int depth) {
    char c = source.charAt(position++);
    if ("@?*+!".indexOf(c) >= 0 && source.startsWith("(", position) && closes(position + 1)) {
      position++;
      return group(c, depth);
    }
    if (c == '(' && closes(position)) {
      return group('@', depth);
    }
    if (c == '[') {
      int close = CharacterClass.end(source, position);
      if (close > 0) {
        IntPredicate accepts = CharacterClass.parse(source.substring(position, close));
        position = close + 1;
        return new OneOf(accepts);
      }
    }
    return switch (c) {
      case '*' -> new Star();
      case '?' -> new OneOf(any -> true);
      case '\\' -> new Literal(position < source.length() ? source.charAt(position++) : c);
      default -> new Literal(c);
    };
  }

  private boolean closes(int from) {
    return source.indexOf(')', from) >= 0;
  }

  private Part group(char operator, int depth) {
    var choices = new ArrayList<List<Part>>();
    do {
      choices.add(sequence(depth + 1));
    } while (position < source.length() && source.charAt(position++) == '|');
    return new Group(operator, choices);
  }

  private static final class Match {
    private final String name;
    private final IdentityHashMap<Group, BitSet[]> known = new IdentityHashMap<>(2);

    Match(String name) {
      this.name = name;
    }

    BitSet ends(List<Part> sequence, int start) {
      var reached = new BitSet();
      reached.set(start);
      for (int i = 0; i < sequence.size() && !reached.isEmpty(); i++) {
        Part part = sequence.get(i);
        var next = new BitSet();
        for (int at = reached.nextSetBit(0); at >= 0; at = reached.nextSetBit(at + 1)) {
          if (part instanceof Star) {
            next.set(at, name.length() + 1);
            break;
          } else if (part instanceof Group group) {
            next.or(ends(group, at));
          } else if (at < name.length() && accepts(part, name.charAt(at))) {
            next.set(at + 1);
          }
        }
        reached = next;
      }
      return reached;
    }

    private static boolean accepts(Part part, char c) {
      return part instanceof Literal literal
          ? literal.value() == c
          : ((OneOf) part).accepts().test(c);
    }

    private BitSet ends(Group group, int start) {
      BitSet[] byStart = known.computeIfAbsent(group, unused -> new BitSet[name.length() + 1]);
      if (byStart[start] != null) {
        return byStart[start];
      }
      var ends = new BitSet();
      for (List<Part> choice : group.choices()) {
        ends.or(ends(choice, start));
      }
      char operator = group.operator();
      if (operator == '*' || operator == '+') {
        for (int at = ends.nextSetBit(start + 1); at >= 0; at = ends.nextSetBit(at + 1)) {
          ends.or(ends(group, at));
        }
      }
      if (operator == '*' || operator == '?') {
        ends.set(start);
      } else if (operator == '!') {
        ends.flip(start, name.length() + 1);
      }
      byStart[start] = ends;
      return ends;
    }
  }
}
