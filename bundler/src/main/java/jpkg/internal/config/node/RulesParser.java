package jpkg.internal.config.node;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import jpkg.internal.glob.Glob;
import jpkg.internal.json.Json;
import jpkg.internal.model.node.PackageRules;
import jpkg.internal.model.node.PackageRules.DeployFile;
import jpkg.internal.model.node.Patch;
import jpkg.internal.vfs.SlashPaths;

/** Reads what a configuration says of one package's files. */
final class RulesParser {
  private RulesParser() {}

  static PackageRules parse(Fields fields, Path folder) {
    var patches = new LinkedHashMap<String, List<Patch>>();
    Fields patched = fields.object("patches");
    for (String file : patched.json().keySet()) {
      patches.put(SlashPaths.ofWritten(file), patches(patched, file));
    }
    var deployFiles = new ArrayList<DeployFile>();
    for (JsonElement row : fields.array("deployFiles")) {
      boolean pair = row instanceof JsonArray cells && cells.size() >= 2;
      String from = Json.text(pair ? row.getAsJsonArray().get(0) : row);
      String to = pair ? Json.text(row.getAsJsonArray().get(1)) : from;
      if (from == null || to == null) {
        throw fields.wrongType("deployFiles", "an array of [from, to] pairs", row);
      }
      deployFiles.add(new DeployFile(from, to));
    }
    return new PackageRules(
        fields.file(),
        Globs.read(fields, "scripts", folder, Glob::of),
        Globs.read(fields, "assets", folder, Glob::of),
        patches,
        deployFiles,
        Hooks.function(fields, "log"));
  }

  private static List<Patch> patches(Fields patches, String file) {
    List<JsonElement> steps = patches.array(file);
    var parsed = new ArrayList<Patch>();
    for (int i = 0; i < steps.size(); i += 2) {
      String from = Json.text(steps.get(i));
      String action = steps.get(i) instanceof JsonObject step ? Json.text(step.get("do")) : null;
      String to = i + 1 < steps.size() ? Json.text(steps.get(i + 1)) : null;
      if (to != null && from != null && !from.isEmpty()) {
        parsed.add(new Patch("replace", from, to));
      } else if (to != null
          && action != null
          && List.of("erase", "prepend", "append").contains(action)) {
        parsed.add(new Patch(action, "", to));
      } else {
        throw patches.invalid(
            file,
            "has no valid pair at index " + i,
            "Write pairs: a string or {\"do\": \"erase\", \"prepend\" or \"append\"}, then a string.");
      }
    }
    return List.copyOf(parsed);
  }
}
