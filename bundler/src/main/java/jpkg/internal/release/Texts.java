package jpkg.internal.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Puts users' text into scripts and manifests so that it stays text. */
final class Texts {
  private Texts() {}

  /** A resource, with each {@code @NAME@} replaced. What is put in is never searched again. */
  static String template(String name, Map<String, String> values) {
    try (var in = Objects.requireNonNull(Texts.class.getResourceAsStream(name))) {
      return Pattern.compile("@([A-Z_]+)@")
          .matcher(new String(in.readAllBytes(), UTF_8))
          .replaceAll(
              found ->
                  Matcher.quoteReplacement(Objects.requireNonNull(values.get(found.group(1)))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String shell(String text) {
    // Not in single quotes, where shellcheck takes a dollar for a mistake.
    return '"' + text.replaceAll("[\\\\\"$`]", "\\\\$0") + '"';
  }

  /** For ASCII: PowerShell takes typographic quotes for plain ones. */
  static String powerShell(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  /** Ruby reads JSON's escapes, and has interpolation besides. */
  static String ruby(String text) {
    return new JsonPrimitive(text).toString().replaceAll("#(?=[{$@])", "\\\\#");
  }

  static String oneLine(String text) {
    return text.replaceAll("(?U)[\\s\\p{Cntrl}]+", " ").strip();
  }

  /** Gson's trees, and maps and lists of them. A field that is null is left out. */
  static String json(Object value) {
    return new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create().toJson(value)
        + "\n";
  }

  /** A map in the order given, from names and values in turn. */
  static Map<String, @Nullable Object> fields(@Nullable Object... namesAndValues) {
    var fields = new LinkedHashMap<String, @Nullable Object>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      fields.put(String.valueOf(namesAndValues[i]), namesAndValues[i + 1]);
    }
    return fields;
  }
}
