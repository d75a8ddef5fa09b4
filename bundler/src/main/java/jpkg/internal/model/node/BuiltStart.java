package jpkg.internal.model.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.List;
import jpkg.internal.resolve.PackageJson;
import org.jspecify.annotations.Nullable;

/**
 * What an executable notes of its start command, so that a check can start the app in the same way.
 *
 * @param scripts those that it holds, the default first
 * @param link the shipped path by which the entry is started, if not its own
 */
public record BuiltStart(boolean server, List<String> scripts, @Nullable String link) {
  /** Under meta. */
  public static final String FILE_NAME = "start.json";

  public static BuiltStart read(byte[] bytes) {
    var json = PackageJson.parse(bytes, FILE_NAME);
    return new BuiltStart(json.json().has("server"), json.strings("scripts"), json.text("link"));
  }

  public byte[] bytes() {
    var json = new JsonObject();
    var names = new JsonArray();
    scripts.forEach(names::add);
    json.add("scripts", names);
    if (server) {
      json.addProperty("server", true);
    }
    if (link != null) {
      json.addProperty("link", link);
    }
    return json.toString().getBytes(UTF_8);
  }
}
