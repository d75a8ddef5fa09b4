package jpkg.internal.config.node;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.List;
import jpkg.internal.json.Json;
import jpkg.internal.resolve.PackageJson;

/** Refuses an app's package.json in which a field that decides the build has the wrong type. */
final class ManifestTypes {
  private ManifestTypes() {}

  static void check(PackageJson manifest, String shownName) {
    var fields = new Fields(manifest.json(), shownName, "");
    for (String key : List.of("name", "version", "type")) {
      fields.text(key);
    }
    // "main": false is an old way to say that there is none.
    if (!new JsonPrimitive(false).equals(fields.get("main"))) {
      fields.text("main");
    }
    fields.strings("files");
    if (fields.get("bin") instanceof JsonObject) {
      checkTable(fields.object("bin"));
    } else if (fields.get("bin") != null && Json.text(fields.get("bin")) == null) {
      throw fields.wrongType("bin", "a path, or an object of paths");
    }
    for (String key :
        List.of("dependencies", "devDependencies", "optionalDependencies", "peerDependencies")) {
      checkTable(fields.object(key));
    }
    if (fields.get("engines") instanceof JsonObject) {
      fields.object("engines").text("node");
    }
  }

  private static void checkTable(Fields table) {
    for (String key : table.json().keySet()) {
      if (!key.startsWith("//")) {
        table.text(key);
      }
    }
  }
}
