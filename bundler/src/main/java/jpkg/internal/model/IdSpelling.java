package jpkg.internal.model;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;

/** Reads the ids of messages as users type them. */
public final class IdSpelling {
  private static final String WHERE = "A message shows its id in brackets.";

  private IdSpelling() {}

  /**
   * Each text may hold several, with commas between them.
   *
   * @throws Failure if a word is no id
   */
  public static List<DiagnosticId> read(List<String> texts) {
    return Option.splitAtCommas(texts).stream().map(IdSpelling::read).toList();
  }

  private static DiagnosticId read(String written) {
    String word = written.toLowerCase(Locale.ROOT);
    DiagnosticId nearest =
        Stream.of(DiagnosticId.values())
            .max(Comparator.comparingDouble(id -> likeness(word, id.toString())))
            .orElseThrow();
    if (nearest.toString().equals(word)) {
      return nearest;
    }
    throw Failure.usage(
        "no message has the id \"" + written + "\"",
        likeness(word, nearest.toString()) < 0.5
            ? WHERE
            : "Did you mean " + nearest + "? " + WHERE);
  }

  /** Dice's coefficient: from 0, for no pair of letters in common, to 1. */
  private static double likeness(String one, String other) {
    Set<String> first = letterPairs(one);
    Set<String> second = letterPairs(other);
    return 2.0 * first.stream().filter(second::contains).count() / (first.size() + second.size());
  }

  private static Set<String> letterPairs(String word) {
    String padded = " " + word + " ";
    return IntStream.range(1, padded.length())
        .mapToObj(i -> padded.substring(i - 1, i + 1))
        .collect(Collectors.toSet());
  }
}
