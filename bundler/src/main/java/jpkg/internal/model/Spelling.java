package jpkg.internal.model;

import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Guesses what a mistyped word was meant to be. */
public final class Spelling {
  private Spelling() {}

  public static Optional<String> nearest(String word, Collection<String> known) {
    return known.stream()
        .filter(each -> likeness(word, each) >= 0.5)
        .max(Comparator.comparingDouble(each -> likeness(word, each)));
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
