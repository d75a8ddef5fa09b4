package jpkg.internal.config.node;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.glob.Glob;
import jpkg.internal.glob.GlobList;
import jpkg.internal.model.Toggle;
import jpkg.internal.model.node.Configuration;
import jpkg.internal.model.node.IgnoredPaths;
import jpkg.internal.model.node.PackageRules;
import jpkg.internal.resolve.PackageJson;
import org.jspecify.annotations.Nullable;

/** pkg's configuration, from one source. Every key's type is checked when it is read. */
public final class PkgConfig implements Configuration {
  private static final String LISTS = "targets target options publicPackages noDictionary";
  private static final String TEXTS = "outputPath compress";
  private static final String FLAGS =
      "debug bytecode public fallbackToSource nativeBuild signature sea";
  private static final String KEYS =
      "scripts assets ignore patches deployFiles dictionary log preBuild postBuild transform"
          + " seaConfig "
          + LISTS
          + " "
          + TEXTS
          + " "
          + FLAGS;

  private final Path file;
  private final Fields fields;
  private final @Nullable PackageJson wrapper;
  private final PackageRules rules;
  private final IgnoredPaths ignore;
  private final Map<String, PackageRules> dictionary = new HashMap<>();
  private final Hooks hooks;

  PkgConfig(Path file, Fields fields, @Nullable PackageJson wrapper, Hooks hooks) {
    this.file = file;
    this.fields = fields;
    this.wrapper = wrapper;
    this.hooks = hooks;
    for (String key : fields.json().keySet()) {
      if (isAmong(LISTS, key)) {
        fields.strings(key);
      } else if (isAmong(TEXTS, key)) {
        fields.text(key);
      } else if (isAmong(FLAGS, key)) {
        fields.flag(key);
      }
    }
    fields.object("seaConfig");
    rules = RulesParser.parse(fields, folder());
    ignore = new IgnoredPaths(Globs.read(fields, "ignore", folder(), Glob::skippingDots));
    Fields entries = fields.object("dictionary");
    for (String name : entries.json().keySet()) {
      dictionary.put(name, RulesParser.parse(entries.object(name), folder()));
    }
  }

  private static boolean isAmong(String keys, String key) {
    return List.of(keys.split(" ")).contains(key);
  }

  static boolean isKey(String key) {
    return isAmong(KEYS, key);
  }

  List<Finding> unknownKeys() {
    var warnings = new ArrayList<Finding>();
    for (String key : fields.json().keySet()) {
      if (isKey(key) || key.startsWith("//") || key.equals("$schema")) {
        continue;
      }
      String fix = "Remove it, or see docs/configuration.md for the keys.";
      for (String candidate : KEYS.split(" ", -1)) {
        String plain = key.replaceAll("[-_ ]", "");
        if (candidate.equalsIgnoreCase(plain) || candidate.equalsIgnoreCase(plain + "s")) {
          fix = "Did you mean \"" + candidate + "\"?";
        }
      }
      warnings.add(
          Finding.warning(
                  DiagnosticId.UNKNOWN_CONFIG_KEY, fields.quoted(key) + " has no effect", fix)
              .at(fields.file()));
    }
    return warnings;
  }

  @Override
  public Path file() {
    return file;
  }

  @Override
  public Path folder() {
    return file.resolveSibling("");
  }

  @Override
  public @Nullable PackageJson wrapper() {
    return wrapper;
  }

  /** A list key, whose strings may each hold several values between commas. */
  public List<String> list(String key) {
    var values = new ArrayList<String>();
    boolean singular = key.equals("targets") && fields.get(key) == null;
    for (String text : fields.strings(singular ? "target" : key)) {
      for (String value : text.split(",", -1)) {
        if (!value.isBlank()) {
          values.add(value.strip());
        }
      }
    }
    return values;
  }

  public List<String> assetsAsWritten() {
    return fields.strings("assets");
  }

  public Optional<String> text(String key) {
    return Optional.ofNullable(fields.text(key));
  }

  public Toggle flag(String key) {
    Boolean on = fields.flag(key);
    return on == null ? Toggle.UNSET : Toggle.of(on);
  }

  public Optional<JsonObject> seaConfig() {
    return fields.get("seaConfig") == null
        ? Optional.empty()
        : Optional.of(fields.object("seaConfig").json());
  }

  @Override
  public PackageRules rules() {
    return rules;
  }

  @Override
  public IgnoredPaths ignore() {
    return ignore;
  }

  @Override
  public @Nullable PackageRules dictionary(String packageName) {
    return dictionary.get(packageName);
  }

  @Override
  public @Nullable PackageRules rulesOfDependency(PackageJson manifest, Path folder, String file) {
    try {
      return manifest.json().get("pkg") instanceof JsonObject field
          ? RulesParser.parse(new Fields(field, file, "pkg."), folder)
          : null;
    } catch (Failure faulty) {
      return null;
    }
  }

  @Override
  public @Nullable GlobList filesOf(PackageJson manifest, Path folder, String file) {
    var fields = new Fields(manifest.json(), file, "");
    return fields.get("files") == null ? null : Globs.read(fields, "files", folder, Glob::of);
  }

  @Override
  public Hooks hooks() {
    return hooks;
  }

  /** Runs the hook, if there is one. It comes before the walk. */
  public void preBuild() {
    hooks.run("preBuild", null);
  }

  public boolean hasPostBuild() {
    return hooks.has("postBuild");
  }

  /** Runs the hook, if there is one, for a finished executable. */
  public void postBuild(Path output) {
    hooks.run("postBuild", output);
  }
}
