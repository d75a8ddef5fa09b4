package jpkg.internal.config.node.start;

import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jpkg.internal.resolve.PackageJson;
import org.jspecify.annotations.Nullable;

/** Reads the scripts of a package.json. It runs none. */
final class Scripts {
  /**
   * A script, with those that it calls put in their places.
   *
   * @param before the steps of the "pre" scripts that npm would run first
   */
  record NpmScript(String name, List<ScriptStep> before, List<ScriptStep> steps) {}

  private static final Pattern ASSIGNMENT = Pattern.compile("(?s)([A-Za-z_]\\w*)=(.*)");
  private static final Pattern VARIABLE =
      Pattern.compile(ShellLine.EXPANSION + "(?:(\\w+)|\\{(\\w+)(?::?[-=]([^}]*))?})");
  private static final Set<String> PREFIXES =
      Set.of("cross-env", "env", "exec", "export", "set", "SET", "npx");
  private static final Set<String> MANAGERS = Set.of("npm", "pnpm", "yarn", "bun");

  private final Map<String, String> lines = new LinkedHashMap<>();
  private final Map<String, String> packageVariables = new LinkedHashMap<>();

  Scripts(PackageJson manifest) {
    lines.putAll(manifest.table("scripts"));
    lines.values().removeIf(String::isBlank);
    for (String key : List.of("name", "version")) {
      String value = manifest.text(key);
      if (value != null) {
        packageVariables.put("npm_package_" + key, value);
      }
    }
    if (manifest.json().get("config") instanceof JsonObject config) {
      for (String key : config.keySet()) {
        if (config.get(key).isJsonPrimitive()) {
          packageVariables.put("npm_package_config_" + key, config.get(key).getAsString());
        }
      }
    }
  }

  Set<String> names() {
    return lines.keySet();
  }

  /** What npm tells every script of its package. */
  Map<String, String> packageVariables() {
    return packageVariables;
  }

  NpmScript read(String name) {
    var script = new NpmScript(name, new ArrayList<>(), new ArrayList<>());
    read(name, Map.of(), List.of(), script, new HashSet<>());
    return script;
  }

  /** Each script is read once, so that scripts which call each other come to an end. */
  private void read(
      String name,
      Map<String, String> given,
      List<String> extra,
      NpmScript into,
      Set<String> seen) {
    seen.add(name);
    if (lines.containsKey("pre" + name) && !seen.contains("pre" + name)) {
      read(
          "pre" + name,
          given,
          List.of(),
          new NpmScript(into.name(), into.before(), into.before()),
          seen);
    }
    var exported = new LinkedHashMap<>(given);
    List<List<String>> commands = ShellLine.parse(lines.getOrDefault(name, "")).commands();
    for (int i = 0; i < commands.size(); i++) {
      var variables = new LinkedHashMap<>(exported);
      var words = new ArrayList<>(commands.get(i));
      words.addAll(i == commands.size() - 1 ? extra : List.of());
      words.replaceAll(this::withPackageVariables);
      takePrefixes(words, variables);
      if (words.isEmpty()) {
        exported.putAll(variables);
        continue;
      }
      String program = words.remove(0).replaceFirst("^(\\./)?node_modules/\\.bin/|\\.exe$", "");
      var step = new ScriptStep(variables, program, List.copyOf(words));
      String called = scriptCalledBy(step);
      if (called == null || seen.contains(called) || (step.onlyBuilds() && !isBuild(into.name()))) {
        into.steps().add(step);
      } else {
        var rest = new ArrayList<>(words.subList(words.indexOf(called) + 1, words.size()));
        if (program.equals("npm")) {
          rest.subList(0, rest.contains("--") ? rest.indexOf("--") : 0).clear();
          rest.removeIf(word -> !words.contains("--") && word.startsWith("-"));
        }
        rest.remove("--");
        read(called, variables, rest, into, seen);
      }
    }
  }

  /** Any other script keeps its call of such a one as a single step, whatever tools that runs. */
  static boolean isBuild(String name) {
    return name.matches("(post|re)?(build|compile|generate)([:-].*)?");
  }

  private static void takePrefixes(List<String> words, Map<String, String> variables) {
    while (!words.isEmpty()) {
      Matcher assignment = ASSIGNMENT.matcher(words.get(0));
      if (assignment.matches()) {
        assign(assignment.group(1), assignment.group(2), variables);
      } else if (!PREFIXES.contains(words.get(0))) {
        return;
      }
      words.remove(0);
    }
  }

  /** {@code PORT=${PORT:-80}} says just what every variable of a script means: a default. */
  private static void assign(String name, String value, Map<String, String> variables) {
    String fallback = defaultIn(value, name);
    if (fallback == null || !fallback.isEmpty()) {
      variables.put(name, fallback == null ? value : fallback);
    }
  }

  /** If the word is the named variable, the default that it gives; that may be empty. */
  static @Nullable String defaultIn(String word, String name) {
    Matcher variable = VARIABLE.matcher(word);
    if (!variable.matches() || !name.equals(nameOf(variable))) {
      return null;
    }
    return variable.group(3) == null ? "" : variable.group(3);
  }

  private String withPackageVariables(String word) {
    return VARIABLE
        .matcher(word)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    packageVariables.getOrDefault(nameOf(found), found.group())));
  }

  private static String nameOf(MatchResult variable) {
    return variable.group(variable.group(1) != null ? 1 : 2);
  }

  private @Nullable String scriptCalledBy(ScriptStep step) {
    var words = new ArrayList<>(step.arguments());
    words.removeAll(List.of("-s", "--silent"));
    boolean viaNode = step.program().equals("node") && words.indexOf("--run") == 0;
    if (!viaNode && (!MANAGERS.contains(step.program()) || leavesPackage(step))) {
      return null;
    }
    if (!words.isEmpty() && words.get(0).matches("run|run-script|--run")) {
      words.remove(0);
    }
    return !words.isEmpty() && lines.containsKey(words.get(0)) ? words.get(0) : null;
  }

  /** Whether the step runs a script of another package, as in a workspace. */
  static boolean leavesPackage(ScriptStep step) {
    String elsewhere = "(-w|-ws|-r|-C|-F|--workspaces?|--prefix|--filter|--cwd|--dir|workspace)";
    return step.program().equals("cd")
        || (MANAGERS.contains(step.program())
            && step.arguments().stream()
                .takeWhile(word -> !word.equals("--"))
                .anyMatch(word -> word.matches(elsewhere + "(=.*)?")));
  }
}
