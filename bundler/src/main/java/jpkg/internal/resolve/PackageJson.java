package jpkg.internal.resolve;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.json.Json;
import org.jspecify.annotations.Nullable;

/** A package.json. As in Node and npm, a field of the wrong type counts as absent. */
public record PackageJson(JsonObject json) {
  public static final String FILE_NAME = "package.json";
  private static final int MAX_MEBIBYTES = 16;

  public static PackageJson parse(byte[] bytes, String shownName) {
    JsonElement value = Json.parse(bytes, shownName);
    if (value instanceof JsonObject object) {
      return new PackageJson(object);
    }
    throw new Failure(
        Finding.error(
                DiagnosticId.WRONG_TYPE,
                "the file holds " + Json.describe(value) + ", not an object",
                "Put its settings between { and }.")
            .at(shownName));
  }

  public static PackageJson read(Path file, String shownName) {
    // Opening a pipe would wait for ever.
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new Failure(
          Finding.error(
                  DiagnosticId.NOT_A_FILE, "this is not a regular file", "Put the JSON in a file.")
              .at(shownName));
    }
    try (var in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes((MAX_MEBIBYTES << 20) + 1);
      if (bytes.length > MAX_MEBIBYTES << 20) {
        throw new Failure(
            Finding.error(
                    DiagnosticId.JSON_TOO_LARGE,
                    "the file is larger than " + MAX_MEBIBYTES + " MiB",
                    "Move its data to another file.")
                .at(shownName));
      }
      return parse(bytes, shownName);
    } catch (IOException e) {
      throw new Failure(unreadable(shownName));
    }
  }

  /** The package.json in a folder; an empty one if it is missing or broken. */
  public static PackageJson readIfSound(Path folder) {
    try {
      return read(folder.resolve(FILE_NAME), FILE_NAME);
    } catch (Failure e) {
      return new PackageJson(new JsonObject());
    }
  }

  /** The error for anything on the disk that can't be read. */
  public static Finding unreadable(String shownName) {
    return Finding.error(
            DiagnosticId.UNREADABLE_FILE,
            "it can't be read",
            "Check its permissions, and that its name is valid UTF-8.")
        .at(shownName);
  }

  public @Nullable String name() {
    String name = text("name");
    return name == null || name.isBlank() ? null : name;
  }

  public @Nullable String version() {
    return text("version");
  }

  /** The declared licence, from any of the forms that npm has known. */
  public @Nullable String license() {
    JsonElement declared = json.has("license") ? json.get("license") : json.get("licenses");
    var names = new ArrayList<String>();
    for (JsonElement license : listed(declared)) {
      String name = Json.text(license instanceof JsonObject old ? old.get("type") : license);
      if (name != null && !name.isBlank()) {
        names.add(name);
      }
    }
    if (names.size() > 1) {
      return "(" + String.join(" OR ", names) + ")";
    }
    return names.isEmpty() ? null : names.get(0);
  }

  public @Nullable String text(String key) {
    return Json.text(json.get(key));
  }

  /** The strings in an object, such as {@code dependencies}, in the file's order. */
  public Map<String, String> table(String key) {
    var table = new LinkedHashMap<String, String>();
    if (json.get(key) instanceof JsonObject object) {
      for (Map.Entry<String, JsonElement> entry : object.entrySet()) {
        String value = Json.text(entry.getValue());
        if (value != null) {
          table.put(entry.getKey(), value);
        }
      }
    }
    return table;
  }

  /** The strings of a field that holds one or an array of them. */
  public List<String> strings(String key) {
    var strings = new ArrayList<String>();
    for (JsonElement element : listed(json.get(key))) {
      String value = Json.text(element);
      if (value != null) {
        strings.add(value);
      }
    }
    return strings;
  }

  /** The {@code exports} field, unless Node would pass it over. */
  public @Nullable JsonElement exports() {
    JsonElement exports = json.get("exports");
    boolean usable =
        exports instanceof JsonObject || exports instanceof JsonArray || Json.text(exports) != null;
    return usable ? exports : null;
  }

  /** The paths that {@code main}, {@code bin} and {@code exports} name; some may hold a star. */
  public List<String> entryPoints() {
    var paths = new ArrayList<String>();
    for (String key : List.of("main", "bin", "exports")) {
      addTargets(json.get(key), paths);
    }
    return paths;
  }

  private static void addTargets(@Nullable JsonElement target, List<String> paths) {
    String path = Json.text(target);
    if (path != null) {
      paths.add(path);
    } else if (target instanceof JsonArray array) {
      for (JsonElement choice : array) {
        addTargets(choice, paths);
      }
    } else if (target instanceof JsonObject object) {
      for (Map.Entry<String, JsonElement> entry : object.entrySet()) {
        if (!List.of("types", "browser", "source").contains(entry.getKey())) {
          addTargets(entry.getValue(), paths);
        }
      }
    }
  }

  private static List<JsonElement> listed(@Nullable JsonElement value) {
    if (value instanceof JsonArray array) {
      return array.asList();
    }
    return value == null ? List.of() : List.of(value);
  }
}
