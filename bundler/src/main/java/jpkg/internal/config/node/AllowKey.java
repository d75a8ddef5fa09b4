package jpkg.internal.config.node;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.json.Json;
import jpkg.internal.model.Allowance;
import jpkg.internal.model.IdSpelling;

/** The key {@code allow}: ids, each alone or narrowed to files or packages. */
final class AllowKey {
  static final String NAME = "allow";

  private static final String FORM =
      "Write an entry as \"left-out\", or as {\"id\": \"left-out\", \"file\": \"lib/db.js\"}."
          + " \"package\" may stand in place of \"file\".";

  private record Entry(DiagnosticId id, AllowedScope scope) {}

  private final List<Entry> entries = new ArrayList<>();

  /** Checks every entry. Globs start from the folder. */
  AllowKey(Fields config, Path folder) {
    JsonElement value = config.get(NAME);
    if (value instanceof JsonArray array) {
      for (int i = 0; i < array.size(); i++) {
        read(config, NAME + "[" + i + "]", array.get(i), folder);
      }
    } else if (value != null) {
      read(config, NAME, value, folder);
    }
  }

  List<Allowance> allowances(Path project) {
    return entries.stream()
        .map(entry -> new Allowance(entry.id(), finding -> entry.scope().holds(finding, project)))
        .toList();
  }

  private void read(Fields config, String place, JsonElement written, Path folder) {
    var entry = new Fields(asObject(written), config.file(), config.prefix() + place + ".");
    for (String key : entry.json().keySet()) {
      // Passing over a misspelled or empty key would accept more than was meant.
      if (Set.of("id", "file", "package").contains(key)) {
        if (String.join("", entry.strings(key)).isBlank()) {
          throw config.invalid(place, "has an empty \"" + key + "\"", FORM);
        }
      } else if (!key.startsWith("//")) {
        throw config.invalid(place, "has the unknown key \"" + key + "\"", FORM);
      }
    }
    List<String> ids = entry.strings("id");
    if (ids.isEmpty()) {
      throw config.invalid(place, "names no id", FORM);
    }
    var scope = new AllowedScope(entry, folder);
    try {
      IdSpelling.read(ids).forEach(id -> entries.add(new Entry(id, scope)));
    } catch (Failure unknown) {
      throw config.invalid(place, "is wrong: " + unknown.error().cause(), unknown.error().fix());
    }
  }

  private static JsonObject asObject(JsonElement entry) {
    if (entry instanceof JsonObject object && !ConfigProcess.isFunction(object)) {
      return object;
    }
    var alone = new JsonObject();
    if (Json.text(entry) != null) {
      alone.add("id", entry);
    }
    return alone;
  }
}
