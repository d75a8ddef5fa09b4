package jpkg.internal.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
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
    var ids = new LinkedHashMap<String, DiagnosticId>();
    Stream.of(DiagnosticId.values()).forEach(id -> ids.put(id.toString(), id));
    if (ids.containsKey(word)) {
      return ids.get(word);
    }
    throw Failure.usage(
        "no message has the id \"" + written + "\"",
        Spelling.nearest(word, ids.keySet()).map(id -> "Did you mean " + id + "? ").orElse("")
            + WHERE);
  }
}
