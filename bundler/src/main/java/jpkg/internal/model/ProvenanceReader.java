package jpkg.internal.model;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what {@link ProvenanceWriter} wrote. */
public final class ProvenanceReader {
  private ProvenanceReader() {}

  public static Provenance read(byte[] bytes) throws IOException {
    try {
      var json =
          JsonParser.parseString(new String(bytes, StandardCharsets.UTF_8)).getAsJsonObject();
      int version = field(json, "version").getAsInt();
      if (version != ProvenanceWriter.VERSION) {
        throw new IOException("its provenance has version " + version + ", from a later jpkg");
      }
      return new Provenance(
          field(json, "jpkg").getAsString(),
          field(json, "kind").getAsString(),
          field(json, "target").getAsString(),
          field(json, "mount").getAsString(),
          field(json, "entry").getAsString(),
          component(field(json, "runtime")),
          field(json, "components").getAsJsonArray().asList().stream()
              .map(ProvenanceReader::component)
              .toList(),
          files(field(json, "files").getAsJsonArray(), field(json, "origins").getAsJsonArray()));
    } catch (JsonParseException
        | IllegalStateException
        | IllegalArgumentException
        | IndexOutOfBoundsException
        | UnsupportedOperationException e) {
      throw new IOException("its provenance is malformed", e);
    }
  }

  private static Component component(JsonElement element) {
    JsonArray row = element.getAsJsonArray();
    return new Component(
        row.get(0).getAsString(),
        row.get(1).getAsString(),
        row.get(2).getAsString(),
        textOrNull(row.get(3)),
        textOrNull(row.get(4)),
        row.get(5).getAsBoolean());
  }

  private static List<Provenance.File> files(JsonArray rows, JsonArray origins) {
    var files = new ArrayList<Provenance.File>();
    String path = "";
    for (JsonElement element : rows) {
      JsonArray row = element.getAsJsonArray();
      path = path.substring(0, row.get(0).getAsInt()) + row.get(1).getAsString();
      JsonArray origin = origins.get(row.get(2).getAsInt()).getAsJsonArray();
      var reason =
          new Reason(
              Reason.Rule.valueOf(origin.get(0).getAsString()),
              textOrNull(origin.get(1)),
              origin.get(2).getAsInt(),
              origin.get(3).getAsString());
      files.add(new Provenance.File(path, reason, textOrNull(origin.get(4))));
    }
    return List.copyOf(files);
  }

  private static JsonElement field(JsonObject json, String name) {
    JsonElement value = json.get(name);
    if (value == null) {
      throw new JsonParseException("no " + name);
    }
    return value;
  }

  private static @Nullable String textOrNull(JsonElement value) {
    return value.isJsonNull() ? null : value.getAsString();
  }
}
