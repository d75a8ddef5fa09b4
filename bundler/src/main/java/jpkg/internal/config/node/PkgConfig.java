package jpkg.internal.config.node;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.glob.Glob;
import jpkg.internal.glob.GlobList;
import jpkg.internal.model.Allowance;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Dialect;
import jpkg.internal.model.Option;
import jpkg.internal.model.Reporter;
import jpkg.internal.model.node.Configuration;
import jpkg.internal.model.node.IgnoredPaths;
import jpkg.internal.model.node.PackageRules;
import jpkg.internal.resolve.PackageJson;
import org.jspecify.annotations.Nullable;

/** pkg's configuration, from one source. Every key's type is checked when it is read. */
public final class PkgConfig implements Configuration {
  /** Those that are not derived from a flag. */
  private static final List<String> OWN_KEYS =
      List.of(
          "scripts",
          "assets",
          "ignore",
          "patches",
          "deployFiles",
          "dictionary",
          "log",
          "preBuild",
          "postBuild",
          "transform",
          "seaConfig",
          AllowKey.NAME);

  private final Path file;
  private final Fields fields;
  private final @Nullable PackageJson wrapper;
  private final PackageRules rules;
  private final IgnoredPaths ignore;
  private final Map<String, PackageRules> dictionary = new HashMap<>();
  private final Hooks hooks;
  private final OptionKeys options;
  private final AllowKey allow;

  PkgConfig(Path file, Fields fields, @Nullable PackageJson wrapper, Hooks hooks, Dialect dialect) {
    this.file = file;
    this.fields = fields;
    this.wrapper = wrapper;
    this.hooks = hooks;
    options = new OptionKeys(fields, dialect);
    allow = new AllowKey(fields, folder());
    fields.object("seaConfig");
    rules = RulesParser.parse(fields, folder());
    ignore = new IgnoredPaths(Globs.read(fields, "ignore", folder(), Glob::skippingDots));
    Fields entries = fields.object("dictionary");
    for (String name : entries.json().keySet()) {
      dictionary.put(name, RulesParser.parse(entries.object(name), folder()));
    }
  }

  static boolean isKey(String key) {
    return OWN_KEYS.contains(key) || OptionKeys.all().containsKey(key);
  }

  List<Finding> unknownKeys() {
    var known = new ArrayList<>(OWN_KEYS);
    known.addAll(options.names());
    var warnings = new ArrayList<Finding>();
    for (String key : fields.json().keySet()) {
      if (known.contains(key) || key.startsWith("//") || key.equals("$schema")) {
        continue;
      }
      String fix =
          isKey(key)
              ? "It counts for jpkg build, but not under pkg's command line."
              : "Remove it, or see docs/configuration.md for the keys.";
      for (String candidate : known) {
        String plain = key.replaceAll("[-_ ]", "");
        if (!isKey(key)
            && (candidate.equalsIgnoreCase(plain) || candidate.equalsIgnoreCase(plain + "s"))) {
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

  BuildRequest fillIn(BuildRequest request, Set<Option<?>> overruled, Reporter reporter) {
    return options.fillIn(request, overruled, folder(), reporter);
  }

  OptionKeys keys() {
    return options;
  }

  List<Allowance> allowances(Path project) {
    return allow.allowances(project);
  }

  public List<String> assetsAsWritten() {
    return fields.strings("assets");
  }

  boolean hasSeaConfig() {
    return fields.get("seaConfig") != null;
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
