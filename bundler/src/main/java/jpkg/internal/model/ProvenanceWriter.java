package jpkg.internal.model;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the JSON that docs/backpack-format.md specifies. */
public final class ProvenanceWriter {
  static final int VERSION = 1;

  private ProvenanceWriter() {}

  public static byte[] write(Provenance provenance) throws IOException {
    var text = new StringWriter();
    var json = new JsonWriter(text);
    json.beginObject();
    json.name("version").value(VERSION);
    json.name("jpkg").value(provenance.jpkgVersion());
    json.name("kind").value(provenance.kind());
    json.name("target").value(provenance.target());
    json.name("mount").value(provenance.mount());
    json.name("entry").value(provenance.entry());
    write(json.name("runtime"), provenance.runtime());
    json.name("components").beginArray();
    for (Component component : provenance.components()) {
      write(json, component);
    }
    json.endArray();
    writeFiles(json, provenance.files());
    json.endObject();
    return text.toString().getBytes(StandardCharsets.UTF_8);
  }

  private static void write(JsonWriter json, Component component) throws IOException {
    json.beginArray().value(component.root()).value(component.ecosystem()).value(component.name());
    json.value(component.version()).value(component.license()).value(component.own()).endArray();
  }

  /** Most files share their origin and most of their path with the one before. */
  private static void writeFiles(JsonWriter json, List<Provenance.File> files) throws IOException {
    var origins = new ArrayList<Provenance.File>();
    Map<List<@Nullable Object>, Integer> originNumbers = new HashMap<>();
    String previous = "";
    json.name("files").beginArray();
    for (Provenance.File file : files) {
      Reason why = file.reason();
      List<@Nullable Object> origin =
          Arrays.asList(why.rule(), why.from(), why.line(), why.detail(), file.component());
      if (originNumbers.putIfAbsent(origin, origins.size()) == null) {
        origins.add(file);
      }
      int shared = sharedPrefix(previous, file.path());
      json.beginArray().value(shared).value(file.path().substring(shared));
      json.value(originNumbers.get(origin)).endArray();
      previous = file.path();
    }
    json.endArray().name("origins").beginArray();
    for (Provenance.File file : origins) {
      Reason why = file.reason();
      json.beginArray().value(why.rule().name()).value(why.from()).value(why.line());
      json.value(why.detail()).value(file.component()).endArray();
    }
    json.endArray();
  }

  private static int sharedPrefix(String a, String b) {
    int length = 0;
    while (length < Math.min(a.length(), b.length()) && a.charAt(length) == b.charAt(length)) {
      length++;
    }
    return length > 0 && Character.isHighSurrogate(a.charAt(length - 1)) ? length - 1 : length;
  }
}
