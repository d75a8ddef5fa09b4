package jpkg.internal.node.config;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.List;
import jpkg.internal.json.Json;

/**
 * One step of pkg's {@code patches}.
 *
 * @param action {@code replace}, {@code erase}, {@code prepend} or {@code append}
 */
public record Patch(String action, String from, String to) {
  static List<Patch> parse(Fields patches, String file) {
    List<JsonElement> steps = patches.array(file);
    var parsed = new ArrayList<Patch>();
    for (int i = 0; i < steps.size(); i += 2) {
      String from = Json.text(steps.get(i));
      String action = steps.get(i) instanceof JsonObject step ? Json.text(step.get("do")) : null;
      String to = i + 1 < steps.size() ? Json.text(steps.get(i + 1)) : null;
      if (to != null && from != null && !from.isEmpty()) {
        parsed.add(new Patch("replace", from, to));
      } else if (to != null
          && action != null
          && List.of("erase", "prepend", "append").contains(action)) {
        parsed.add(new Patch(action, "", to));
      } else {
        throw patches.invalid(
            file,
            "has no valid pair at index " + i,
            "Write pairs: a string or {\"do\": \"erase\", \"prepend\" or \"append\"}, then a string.");
      }
    }
    return List.copyOf(parsed);
  }

  /** Whether the text holds what the step looks for. */
  public boolean fits(String text) {
    return text.contains(inLineEndingsOf(text));
  }

  public String apply(String text) {
    return switch (action) {
      case "erase" -> to;
      case "prepend" -> to + text;
      case "append" -> text + to;
      default -> text.replace(inLineEndingsOf(text), replacement());
    };
  }

  /** Git may have checked the file out with CRLF. */
  private String inLineEndingsOf(String text) {
    return text.contains(from) ? from : from.replace("\n", "\r\n");
  }

  private String replacement() {
    var expanded = new StringBuilder();
    for (int i = 0; i < to.length(); i++) {
      if (to.startsWith("$&", i) || to.startsWith("$$", i)) {
        expanded.append(to.charAt(++i) == '&' ? from : "$");
      } else {
        expanded.append(to.charAt(i));
      }
    }
    return expanded.toString();
  }
}
