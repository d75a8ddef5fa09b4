package jpkg.internal.release;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import jpkg.internal.json.Json;
import org.jspecify.annotations.Nullable;

/** Reads and changes the documents of an image, in which any field may be missing or null. */
final class ImageJson {
  private ImageJson() {}

  static JsonElement read(Path file) throws IOException {
    try {
      return JsonParser.parseString(Files.readString(file));
    } catch (JsonParseException e) {
      throw new IOException("its manifest or configuration is not JSON", e);
    }
  }

  /** The string in a field, or an empty one. */
  static String text(JsonElement parent, String field) {
    return Objects.toString(Json.text(object(parent).get(field)), "");
  }

  /** The object in a field, which is made if it is missing. */
  static JsonObject part(JsonElement parent, String field) {
    JsonObject part = object(object(parent).get(field));
    object(parent).add(field, part);
    return part;
  }

  /** The array in a field, which is made if it is missing. */
  static JsonArray list(JsonElement parent, String field) {
    JsonArray list = object(parent).get(field) instanceof JsonArray found ? found : new JsonArray();
    object(parent).add(field, list);
    return list;
  }

  static JsonObject object(@Nullable JsonElement value) {
    return value instanceof JsonObject object ? object : new JsonObject();
  }
}
