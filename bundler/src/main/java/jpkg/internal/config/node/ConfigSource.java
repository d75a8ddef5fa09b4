package jpkg.internal.config.node;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.json.Json;
import jpkg.internal.resolve.PackageJson;
import org.jspecify.annotations.Nullable;

/** The places that pkg's configuration comes from. */
final class ConfigSource {
  private ConfigSource() {}

  /** The config file that pkg would pick up in this folder. */
  static @Nullable Path discover(Path folder) {
    for (String name :
        List.of(".pkgrc", ".pkgrc.json", "pkg.config.js", "pkg.config.cjs", "pkg.config.mjs")) {
      if (Files.isRegularFile(folder.resolve(name))) {
        return folder.resolve(name);
      }
    }
    return null;
  }

  /** The {@code pkg} field of a package.json. */
  static PkgConfig field(
      Path file, String shownName, PackageJson manifest, ProjectOptions options) {
    Fields fields = new Fields(manifest.json(), shownName, "").object("pkg");
    return new PkgConfig(
        file, fields, manifest, new Hooks(fields, null, options.hookContext()), options.dialect());
  }

  static PkgConfig file(Path file, String shownName, ProjectOptions options) {
    String name = file.getFileName().toString();
    if (!name.matches(".*\\.[cm]?[jt]s")) {
      return of(file, shownName, PackageJson.read(file, shownName).json(), null, options);
    }
    var process = new ConfigProcess(options.hookContext(), shownName);
    try {
      JsonElement exported = process.ask("load", null, file.toString());
      if (!exported.isJsonObject() || ConfigProcess.isFunction(exported)) {
        String type = exported.isJsonObject() ? "a function" : Json.describe(exported);
        throw new Failure(
            Finding.error(DiagnosticId.WRONG_TYPE, "it exports " + type, "Export an object.")
                .at(shownName));
      }
      return of(file, shownName, exported.getAsJsonObject(), process, options);
    } catch (Failure e) {
      process.close();
      throw e;
    }
  }

  private static PkgConfig of(
      Path file,
      String shownName,
      JsonObject json,
      @Nullable ConfigProcess process,
      ProjectOptions options) {
    var fields = new Fields(json, shownName, "");
    PackageJson wrapper = null;
    if (json.has("pkg") || file.endsWith(PackageJson.FILE_NAME)) {
      wrapper = new PackageJson(json);
      fields = fields.object("pkg");
    } else if (json.has("name") || json.has("files") || json.has("dependencies")) {
      wrapper = new PackageJson(json);
      fields = new Fields(pkgKeysAmong(json, options), shownName, "");
    }
    if (wrapper != null) {
      ManifestTypes.check(wrapper, shownName);
    }
    return new PkgConfig(
        file,
        fields,
        wrapper,
        new Hooks(fields, process, options.hookContext()),
        options.dialect());
  }

  /** pkg silently drops the keys that stand beside a {@code name}; what they mean is plain. */
  private static JsonObject pkgKeysAmong(JsonObject json, ProjectOptions options) {
    JsonObject rest = json.deepCopy();
    rest.keySet().removeIf(key -> !PkgConfig.isKey(key) || isNpms(key, json.get(key)));
    if (options.dialect().ignoredKeys().contains("name")) {
      rest.remove("name");
    }
    return rest;
  }

  /** Whether it has the meaning that it would have in a package.json. */
  private static boolean isNpms(String key, JsonElement value) {
    return key.equals("bin") || (key.matches("scripts|license") && value.isJsonObject());
  }
}
