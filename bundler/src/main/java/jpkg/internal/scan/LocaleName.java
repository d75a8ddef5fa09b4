package jpkg.internal.scan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A string that may name a locale. Two letters could be anything, so they count only as the locale
 * of a call. With a region or a script, as in {@code fr-CA}, they count anywhere.
 *
 * @param tag without its extensions
 * @param passed whether a call takes it as its locale, directly or through a variable
 */
public record LocaleName(String tag, int line, boolean passed) {
  /** The calls that need a locale's data, and which of their arguments names it. */
  private static final Map<String, Integer> NEED_DATA =
      Map.ofEntries(
          Map.entry("Collator", 0),
          Map.entry("DateTimeFormat", 0),
          Map.entry("DisplayNames", 0),
          Map.entry("DurationFormat", 0),
          Map.entry("ListFormat", 0),
          Map.entry("NumberFormat", 0),
          Map.entry("RelativeTimeFormat", 0),
          Map.entry("toLocaleDateString", 0),
          Map.entry("toLocaleString", 0),
          Map.entry("toLocaleTimeString", 0),
          Map.entry("localeCompare", 1));

  private static final Set<String> NEED_NONE =
      Set.of(
          "PluralRules",
          "Segmenter",
          "getCanonicalLocales",
          "supportedLocalesOf",
          "toLocaleLowerCase",
          "toLocaleUpperCase");

  private static final int SHORTEST_CALLEE = "Collator".length();

  private static final Pattern TAG =
      Pattern.compile("([a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8}){0,3})(-[a-z]-[\\w-]+)?");

  /** Those of a script, in order. */
  static List<LocaleName> in(Tokens tokens) {
    Map<String, Integer> values = null;
    var passed = new BitSet();
    var harmless = new BitSet();
    for (int open = tokens.next('(', 1); open >= 0; open = tokens.next('(', open + 1)) {
      if (tokens.kind(open - 1) == Tokens.NAME && tokens.length(open - 1) >= SHORTEST_CALLEE) {
        String callee = tokens.name(open - 1);
        Integer argument = NEED_DATA.get(callee);
        if (argument != null) {
          int start = argument == 0 ? open + 1 : endOfExpression(tokens, open + 1);
          if (argument == 0 || tokens.kind(start++) == ',') {
            values = values == null ? valuesOfVariables(tokens) : values;
            mark(tokens, start, values, passed);
          }
        } else if (NEED_NONE.contains(callee)) {
          mark(tokens, open + 1, Map.of(), harmless);
        }
      }
    }

    var names = new ArrayList<LocaleName>();
    for (int i = tokens.next(Tokens.STRING, 0); i >= 0; i = tokens.next(Tokens.STRING, i + 1)) {
      if (!harmless.get(i) && (passed.get(i) || tokens.contains(i, "-"))) {
        var tag = TAG.matcher(tokens.text(i));
        if (tag.matches() && (passed.get(i) || tag.group(2) != null)) {
          names.add(new LocaleName(tag.group(1), tokens.line(i), passed.get(i)));
        }
      }
    }
    return names;
  }

  /** Where each variable's value starts, or -1 if the script assigns to its name twice. */
  private static Map<String, Integer> valuesOfVariables(Tokens tokens) {
    var values = new HashMap<String, Integer>();
    for (int i = 2; i < tokens.count(); i++) {
      int variable = tokens.kind(i) == '=' ? -1 : tokens.assignee(i);
      if (variable >= 0) {
        values.merge(tokens.name(variable), i, (first, second) -> -1);
      }
    }
    return values;
  }

  /** Marks the strings that an expression can yield: alone, in a list, or as a choice. */
  private static void mark(Tokens tokens, int start, Map<String, Integer> values, BitSet marks) {
    int end = endOfExpression(tokens, start);
    for (int i = start; i < end; i++) {
      int kind = tokens.kind(i);
      boolean isOperand = i == start || "[,?:|(".indexOf(tokens.kind(i - 1)) >= 0;
      boolean isWhole = i + 1 == end || "],?:|)".indexOf(tokens.kind(i + 1)) >= 0;
      if (kind == Tokens.STRING && isOperand && isWhole) {
        marks.set(i);
      } else if (kind == Tokens.NAME && isOperand && isWhole) {
        int value = values.getOrDefault(tokens.name(i), -1);
        if (value >= 0) {
          mark(tokens, value, Map.of(), marks);
        }
      } else if (kind == '{' || ((kind == '(' || kind == '[') && !isOperand)) {
        i = tokens.is(i - 1, "Locale") ? i : tokens.partner(i);
      }
    }
  }

  private static int endOfExpression(Tokens tokens, int start) {
    int i = start;
    for (int previous = '='; i < tokens.count(); previous = tokens.kind(i++)) {
      int kind = tokens.kind(i);
      // With no semicolon, a name after a finished value starts the next statement.
      boolean startsStatement =
          kind == Tokens.NAME
              && !tokens.is(i - 1, "new")
              && (previous <= Tokens.STRING || previous == ')' || previous == ']');
      if (",;)]}".indexOf(kind) >= 0 || startsStatement) {
        break;
      }
      i = "([{".indexOf(kind) >= 0 ? tokens.partner(i) : i;
    }
    return i;
  }
}
