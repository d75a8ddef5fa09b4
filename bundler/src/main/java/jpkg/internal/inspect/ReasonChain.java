package jpkg.internal.inspect;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.inspect.PackagedApp.Item;
import jpkg.internal.model.Reason;

/** The chain of reasons from the entry to a file, or to the way into a folder or package. */
public final class ReasonChain implements View {
  private final List<Item> chain;

  public ReasonChain(PackagedApp app, String name) {
    var lookup = new PathLookup(app);
    var matches = lookup.matching(name);
    if (matches.isEmpty()) {
      throw new Failure(
          DiagnosticId.NOT_SHIPPED,
          "the executable holds no file, folder or package called " + name,
          "See what it holds with --list.");
    }
    // The rules are declared from the most telling to the least.
    var rule = matches.stream().map(ReasonChain::rule).min(Comparator.naturalOrder()).orElseThrow();
    chain =
        matches.stream()
            .filter(item -> rule(item) == rule)
            .map(item -> chainTo(item, lookup))
            .min(Comparator.comparingInt(List::size))
            .orElseThrow();
  }

  private static Reason.Rule rule(Item item) {
    return item.origin().reason().rule();
  }

  private static List<Item> chainTo(Item last, PathLookup lookup) {
    var seen = new LinkedHashSet<Item>();
    var item = last;
    while (item != null && seen.add(item)) {
      item = lookup.at(item.origin().reason().from());
    }
    var chain = new ArrayList<>(seen);
    Collections.reverse(chain);
    return chain;
  }

  @Override
  public List<String> lines() {
    var lines = new ArrayList<String>();
    for (var item : chain) {
      var arrow = lines.isEmpty() ? "" : "  -> ";
      lines.add(arrow + item.path() + "  (" + explain(item.origin().reason()) + ")");
    }
    return lines;
  }

  private static String explain(Reason reason) {
    var detail = reason.detail().isEmpty() ? "" : ": " + reason.detail();
    return switch (reason.rule()) {
      case ENTRY -> "the entry";
      case GRAPH -> "named" + (reason.line() > 0 ? " on line " + reason.line() : "") + detail;
      case DEPENDENCY -> "a declared dependency" + detail;
      case PACKAGE -> "its package ships whole";
      case OWN_FILES -> "own code that nothing excludes";
      case CONFIG -> "named in the configuration" + detail;
      case RUNTIME -> "a part of the runtime" + detail;
    };
  }

  @Override
  public void addTo(JsonObject json) {
    var steps = new JsonArray();
    for (var item : chain) {
      steps.add(Labels.json(item.path(), item.origin().reason()));
    }
    json.add("why", steps);
  }
}
