package jpkg.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import java.io.EOFException;
import java.io.IOException;
import java.io.StringReader;
import java.util.regex.Pattern;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import org.jspecify.annotations.Nullable;

/** JSON as {@code JSON.parse} reads it, with Node's tolerance of a byte order mark. */
public final class Json {
  public static final int MAX_DEPTH = 200;

  private Json() {}

  /** Parses UTF-8. Errors name the file as {@code shownName}. */
  public static JsonElement parse(byte[] bytes, String shownName) {
    var reader = new JsonReader(new StringReader(new String(bytes, UTF_8)));
    reader.setStrictness(Strictness.STRICT);
    reader.setNestingLimit(MAX_DEPTH);
    try {
      JsonElement value = read(reader);
      if (reader.peek() != JsonToken.END_DOCUMENT) {
        throw new IOException("text after the value");
      }
      return value;
    } catch (IOException e) {
      throw new Failure(explain(e, bytes, shownName));
    }
  }

  /** The value if it is a string. */
  public static @Nullable String text(@Nullable JsonElement value) {
    return value instanceof JsonPrimitive text && text.isString() ? text.getAsString() : null;
  }

  /** The value's type, as a message would name it. */
  public static String describe(JsonElement value) {
    if (value instanceof JsonPrimitive scalar) {
      return scalar.isString() ? "a string" : scalar.isNumber() ? "a number" : "a boolean";
    }
    return value.isJsonArray() ? "an array" : value.isJsonObject() ? "an object" : "null";
  }

  private static JsonElement read(JsonReader reader) throws IOException {
    JsonToken token = reader.peek();
    if (token == JsonToken.BEGIN_OBJECT) {
      var object = new JsonObject();
      reader.beginObject();
      while (reader.hasNext()) {
        object.add(reader.nextName(), read(reader));
      }
      reader.endObject();
      return object;
    }
    if (token == JsonToken.BEGIN_ARRAY) {
      var array = new JsonArray();
      reader.beginArray();
      while (reader.hasNext()) {
        array.add(read(reader));
      }
      reader.endArray();
      return array;
    }
    if (token == JsonToken.STRING) {
      return new JsonPrimitive(reader.nextString());
    }
    if (token == JsonToken.BOOLEAN) {
      return new JsonPrimitive(reader.nextBoolean());
    }
    if (token == JsonToken.NUMBER) {
      double number = Double.parseDouble(reader.nextString());
      long whole = (long) number;
      return (double) whole == number ? new JsonPrimitive(whole) : new JsonPrimitive(number);
    }
    reader.nextNull();
    return JsonNull.INSTANCE;
  }

  private static Finding explain(IOException failure, byte[] bytes, String shownName) {
    String message = String.valueOf(failure.getMessage());
    var place = Pattern.compile(" at line (\\d+) column (\\d+)").matcher(message);
    boolean placed = place.find();
    int line = placed ? Integer.parseInt(place.group(1)) : 0;
    if (message.startsWith("Nesting limit")) {
      return Finding.error(
              DiagnosticId.JSON_TOO_DEEP,
              "the JSON is nested more than " + MAX_DEPTH + " levels deep",
              "Flatten it.")
          .at(shownName, line);
    }
    String cause = "this is not valid JSON" + (placed ? " near column " + place.group(2) : "");
    String fix = "Mend the syntax: JSON has no comments, trailing commas or single quotes.";
    if (bytes.length > 1 && (bytes[0] == 0 || bytes[1] == 0 || (bytes[0] & 0xfe) == 0xfe)) {
      cause = "the file is not UTF-8 text, and looks like UTF-16";
      fix = "Save it as UTF-8.";
    } else if (failure instanceof EOFException) {
      cause = "the JSON ends too soon";
      fix = "Complete it: the file is empty, or a bracket is left open.";
    }
    return Finding.error(DiagnosticId.INVALID_JSON, cause, fix).at(shownName, line);
  }
}
