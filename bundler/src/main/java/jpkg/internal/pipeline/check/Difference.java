package jpkg.internal.pipeline.check;

import com.google.gson.JsonPrimitive;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The first place at which the executable's run is unlike every run under plain Node.
 *
 * @param part which of a {@link Run}'s parts
 */
record Difference(String part, String plain, String packed) {
  private static final int SHOWN = 120;

  /** A page may be one long line, so its tags count as lines too. */
  private static final Pattern LINE = Pattern.compile("(?<=\\n)|(?<=>)(?=<)");

  private static final Pattern NUMBER = Pattern.compile("\\d+");

  /** A word is wide enough for a whole time, id or path. */
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_+/=.-]+|(?s:.)");

  /** Plain runs may well agree on one, though the executable is quicker or slower. */
  private static final Pattern DURATION =
      Pattern.compile("(?<![\\w.])\\d+(?:\\.\\d+)? ?(?:[mµun]?s|secs?|(?:milli)?seconds?)\\b");

  /** {@code program} is the executable's name, which stands where plain Node says "node". */
  static Optional<Difference> first(List<Run> plain, Run packed, String program) {
    var names = Pattern.compile("(?<![\\w-])" + Pattern.quote(program) + "(?![\\w-])");
    UnaryOperator<String> blur =
        line -> DURATION.matcher(names.matcher(line).replaceAll("node")).replaceAll("0s");
    for (Map.Entry<String, String> part : packed.parts().entrySet()) {
      List<String> texts = plain.stream().map(run -> run.parts().get(part.getKey())).toList();
      // A part that one run lacks has a random name, or an earlier part differs.
      if (texts.stream().allMatch(Objects::nonNull) && !texts.contains(part.getValue())) {
        Optional<Difference> found = between(part.getKey(), texts, part.getValue(), blur);
        if (found.isPresent()) {
          return found;
        }
      }
    }
    return Optional.empty();
  }

  static Optional<Difference> between(
      String part, List<String> plain, String packed, UnaryOperator<String> blur) {
    Function<String, List<String>> blurred = text -> lines(text).stream().map(blur).toList();
    int at =
        mismatch(plain.stream().map(blurred).toList(), blurred.apply(packed), Difference::fits);
    return at < 0
        ? Optional.empty()
        : Optional.of(new Difference(part, lineAt(plain.get(0), at), lineAt(packed, at)));
  }

  /** Whether a line has the words on which the plain runs agree. */
  private static boolean fits(List<String> plain, String packed) {
    return plain.contains(packed)
        || (vary(plain)
            && mismatch(
                    plain.stream().map(Difference::words).toList(),
                    words(packed),
                    (column, word) -> vary(column) || column.contains(word))
                < 0);
  }

  /**
   * The index of the first item, a line or a word, that doesn't fit; or -1. Where the plain runs
   * vary in length or order, only the items that all of them have are asked for.
   */
  private static int mismatch(
      List<List<String>> plain, List<String> packed, BiPredicate<List<String>, String> fits) {
    List<String> first = plain.get(0);
    var common = new HashSet<>(first);
    plain.forEach(items -> common.retainAll(new HashSet<>(items)));
    if (vary(plain.stream().map(List::size).toList())
        || vary(
            plain.stream()
                .map(items -> items.stream().filter(common::contains).distinct().toList())
                .toList())) {
      return firstLacking(plain, packed);
    }
    int shared = Math.min(first.size(), packed.size());
    return IntStream.range(0, shared)
        .filter(i -> !fits.test(plain.stream().map(items -> items.get(i)).toList(), packed.get(i)))
        .findFirst()
        .orElse(first.size() == packed.size() ? -1 : shared);
  }

  /**
   * The first item that every plain run has, as it is or but for its numbers, and the executable's
   * lacks.
   */
  private static int firstLacking(List<List<String>> plain, List<String> packed) {
    int found = -1;
    for (UnaryOperator<String> form :
        List.<UnaryOperator<String>>of(
            item -> item, item -> NUMBER.matcher(item).replaceAll("0"))) {
      List<String> first = plain.get(0).stream().map(form).toList();
      var lacking = new HashSet<>(first);
      plain.forEach(
          items -> lacking.retainAll(items.stream().map(form).collect(Collectors.toSet())));
      packed.stream().map(form).forEach(lacking::remove);
      found =
          found >= 0
              ? found
              : IntStream.range(0, first.size())
                  .filter(i -> lacking.contains(first.get(i)))
                  .findFirst()
                  .orElse(-1);
    }
    return found;
  }

  private static boolean vary(List<?> values) {
    return !values.stream().allMatch(values.get(0)::equals);
  }

  private static List<String> lines(String text) {
    return text.isEmpty() ? List.of() : List.of(LINE.split(text));
  }

  private static List<String> words(String line) {
    return WORD.matcher(line).results().map(MatchResult::group).toList();
  }

  private static String lineAt(String text, int index) {
    List<String> lines = lines(text);
    return index < lines.size() ? lines.get(index) : index == 0 ? "(nothing)" : "(nothing more)";
  }

  /** The two lines, one above the other. */
  String show() {
    int at = Math.max(0, Arrays.mismatch(plain.toCharArray(), packed.toCharArray()));
    boolean endsDiffer = plain.strip().equals(packed.strip());
    UnaryOperator<String> shown =
        line -> excerpt(endsDiffer ? new JsonPrimitive(line).toString() : line.stripTrailing(), at);
    return "\n  plain Node: " + shown.apply(plain) + "\n  executable: " + shown.apply(packed);
  }

  /** As much of a line as a message can show, around an index. */
  static String excerpt(String line, int index) {
    int start = Math.max(0, Math.min(index - SHOWN / 2, line.length() - SHOWN));
    int end = Math.min(line.length(), start + SHOWN);
    return (start > 0 ? "…" : "") + line.substring(start, end) + (end < line.length() ? "…" : "");
  }
}
