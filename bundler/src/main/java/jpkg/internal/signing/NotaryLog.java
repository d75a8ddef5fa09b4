package jpkg.internal.signing;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jpkg.internal.json.Json;

/** The notary's reasons for a refusal. */
final class NotaryLog {
  private static final int MOST_ISSUES = 20;

  private NotaryLog() {}

  /** A line for its summary, and one for each issue. */
  static List<String> lines(JsonObject log) {
    var lines = new ArrayList<String>();
    lines.add(text(log, "statusSummary"));
    List<JsonElement> issues =
        log.get("issues") instanceof JsonArray list ? list.asList() : List.of();
    for (JsonElement each : issues.subList(0, Math.min(issues.size(), MOST_ISSUES))) {
      if (each instanceof JsonObject issue) {
        lines.add(
            text(issue, "path") + ": " + text(issue, "message") + " " + text(issue, "docUrl"));
      }
    }
    if (issues.size() > MOST_ISSUES) {
      lines.add("and " + (issues.size() - MOST_ISSUES) + " more");
    }
    return lines.stream().map(Causes::oneLine).filter(line -> !line.isEmpty()).toList();
  }

  private static String text(JsonObject object, String key) {
    return Objects.toString(Json.text(object.get(key)), "");
  }
}
