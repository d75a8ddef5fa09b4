package jpkg.internal.config.node;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.ArrayList;
import java.util.List;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.json.Json;
import org.jspecify.annotations.Nullable;

/**
 * An object that a user wrote, read by type. A null counts as absent.
 *
 * @param prefix the keys that lead to the object, for messages
 */
record Fields(JsonObject json, String file, String prefix) {
  @Nullable JsonElement get(String key) {
    JsonElement value = json.get(key);
    return value == null || value.isJsonNull() ? null : value;
  }

  @Nullable String text(String key) {
    String text = Json.text(get(key));
    if (text == null && get(key) != null) {
      throw wrongType(key, "a string");
    }
    return text;
  }

  @Nullable Boolean flag(String key) {
    if (get(key) instanceof JsonPrimitive value && value.isBoolean()) {
      return value.getAsBoolean();
    }
    if (get(key) != null) {
      throw wrongType(key, "true or false");
    }
    return null;
  }

  /** A string, or an array of them. */
  List<String> strings(String key) {
    JsonElement value = get(key);
    if (value == null) {
      return List.of();
    }
    var strings = new ArrayList<String>();
    for (JsonElement element : value instanceof JsonArray array ? array : List.of(value)) {
      String text = Json.text(element);
      if (text == null) {
        throw wrongType(key, "a string or an array of strings", element);
      }
      strings.add(text);
    }
    return strings;
  }

  List<JsonElement> array(String key) {
    if (get(key) instanceof JsonArray array) {
      return array.asList();
    }
    if (get(key) != null) {
      throw wrongType(key, "an array");
    }
    return List.of();
  }

  /** The object under a key; an empty one if there is none. */
  Fields object(String key) {
    JsonElement value = get(key);
    boolean absent = value == null || (value instanceof JsonArray array && array.isEmpty());
    if (!absent && (!(value instanceof JsonObject) || ConfigProcess.isFunction(value))) {
      throw wrongType(key, "an object");
    }
    return new Fields(
        value instanceof JsonObject object ? object : new JsonObject(), file, prefix + key + ".");
  }

  Failure wrongType(String key, String expected) {
    return wrongType(key, expected, json.get(key));
  }

  Failure wrongType(String key, String expected, JsonElement found) {
    String type = ConfigProcess.isFunction(found) ? "a function" : Json.describe(found);
    String verb = found.equals(json.get(key)) ? " is " : " holds ";
    return new Failure(
        Finding.error(
                DiagnosticId.WRONG_TYPE, quoted(key) + verb + type, "Make it " + expected + ".")
            .at(file));
  }

  Failure invalid(String key, String why, String fix) {
    return new Failure(
        Finding.error(DiagnosticId.INVALID_CONFIG, quoted(key) + " " + why, fix).at(file));
  }

  String quoted(String key) {
    return '"' + prefix + key + '"';
  }
}
