package jpkg.internal.node.config;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jpkg.api.JpkgException;
import jpkg.internal.glob.Glob;
import jpkg.internal.glob.GlobList;
import jpkg.internal.json.Json;
import jpkg.internal.node.resolve.PackageJson;
import org.jspecify.annotations.Nullable;

/**
 * What pkg's configuration says of one package's files. Paths are from that package's folder.
 *
 * @param file the file that says so, for messages
 * @param log the function to call when the package is first met
 */
public record PackageRules(
    String file,
    GlobList scripts,
    GlobList assets,
    Map<String, List<Patch>> patches,
    List<DeployFile> deployFiles,
    @Nullable JsonElement log) {

  /** A file that the user must put beside the executable. */
  public record DeployFile(String from, String to) {}

  static PackageRules parse(Fields fields, Path folder) {
    var patches = new LinkedHashMap<String, List<Patch>>();
    Fields patched = fields.object("patches");
    for (String file : patched.json().keySet()) {
      patches.put(file.replace('\\', '/'), Patch.parse(patched, file));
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

  /**
   * A dependency's own {@code pkg} field. The user can't mend a faulty one, so it is passed over.
   */
  public static @Nullable PackageRules ofDependency(
      PackageJson manifest, Path folder, String file) {
    try {
      return manifest.json().get("pkg") instanceof JsonObject field
          ? parse(new Fields(field, file, "pkg."), folder)
          : null;
    } catch (JpkgException faulty) {
      return null;
    }
  }

  /** The globs of a manifest's "files" field, if it has one. */
  public static @Nullable GlobList filesOf(PackageJson manifest, Path folder, String file) {
    var fields = new Fields(manifest.json(), file, "");
    return fields.get("files") == null ? null : Globs.read(fields, "files", folder, Glob::of);
  }
}
