package jpkg.internal.config.node.start;

import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jpkg.internal.config.node.start.ScriptStep.Trait;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.PackageJson;
import org.jspecify.annotations.Nullable;

/** Reads the scripts of a package.json. It runs none. */
final class Scripts {
  /** What a script gets from the step that calls it. */
  private record Caller(Map<String, String> variables, List<String> arguments, Set<Trait> traits) {
    Caller forHook() {
      return new Caller(variables, List.of(), Trait.HOOK.and(traits));
    }
  }

  /** The reading of one script, which comes to an end though scripts call each other. */
  private static final class Reading {
    final NpmScript script;
    final Set<String> open = new HashSet<>();
    int callsLeft = 200;

    Reading(NpmScript script) {
      this.script = script;
    }
  }

  private static final String NAME = "npm_package_name";
  private static final Pattern ASSIGNMENT = Pattern.compile("(?s)([A-Za-z_]\\w*)=(.*)");
  private static final Pattern VARIABLE =
      Pattern.compile(ShellLine.EXPANSION + "(?:(\\w+)|\\{(\\w+)(?::?[-=]([^}]*))?})");
  private static final Set<String> PREFIXES =
      Set.of(
          "cross-env", "env", "exec", "export", "set", "SET", "npx", "-y", "--yes", "--no-install");

  final Checkout place;
  private final Map<String, String> lines = new LinkedHashMap<>();
  private final Map<String, String> packageVariables = new LinkedHashMap<>();

  Scripts(Checkout place, PackageJson manifest) {
    this.place = place;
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

  /**
   * Adonis and others copy package.json into their output, and mean its start script for there.
   *
   * @return the scripts of that folder, if only it has the file that one of these starts
   */
  Scripts orOfBuiltFolder(List<String> names) {
    for (String name : names) {
      ScriptStep step = lines.containsKey(name) ? read(name).last() : null;
      if (step == null || !step.program().equals("node") || step.place().folder != place.folder) {
        continue;
      }
      for (DiskEntry child : step.file() == null ? place.folder.children() : List.<DiskEntry>of()) {
        Checkout folder = place.at(child);
        var built = new Scripts(folder, folder.manifest());
        boolean isCopy =
            child.isFolder()
                && Objects.equals(lines.get(name), built.lines.get(name))
                && Objects.equals(packageVariables.get(NAME), built.packageVariables.get(NAME));
        ScriptStep there = isCopy ? built.read(name).last() : null;
        if (there != null && there.file() != null) {
          return built;
        }
      }
    }
    return this;
  }

  NpmScript read(String name) {
    var reading = new Reading(new NpmScript(name, new ArrayList<>()));
    readWithHooks(name, new Caller(Map.of(), List.of(), Set.of()), reading);
    return reading.script;
  }

  private void readWithHooks(String name, Caller caller, Reading into) {
    read("pre" + name, caller.forHook(), into);
    read(name, caller, into);
    read("post" + name, caller.forHook(), into);
  }

  private void read(String name, Caller caller, Reading into) {
    if (!lines.containsKey(name) || !into.open.add(keyOf(name))) {
      return;
    }
    var exported = new LinkedHashMap<>(caller.variables());
    exported.putAll(packageVariables);
    exported.put("npm_lifecycle_event", name);
    Checkout folder = place;
    ShellLine line = ShellLine.parse(lines.get(name));
    int count = line.commands().size();
    for (int i = 0; i < count; i++) {
      var variables = new LinkedHashMap<>(exported);
      var words = new ArrayList<>(line.commands().get(i));
      words.addAll(i == count - 1 ? caller.arguments() : List.of());
      words.replaceAll(this::withPackageVariables);
      takePrefixes(words, variables);
      Checkout entered =
          words.size() == 2 && words.get(0).equals("cd") ? folder.enter(words.get(1)) : null;
      if (words.isEmpty()) {
        exported.putAll(variables);
      } else if (entered != null && line.operators().get(i).matches("&&|;")) {
        folder = entered;
      } else {
        boolean isChained = line.operators().get(i).matches(i == count - 1 ? ";?" : "&&");
        Set<Trait> traits = isChained ? caller.traits() : Trait.IN_SHELL.and(caller.traits());
        String program = words.remove(0).replaceFirst("^(\\./)?node_modules/\\.bin/|\\.exe$", "");
        add(new ScriptStep(folder, variables, program, List.copyOf(words), traits), into);
      }
    }
    into.open.remove(keyOf(name));
  }

  private void add(ScriptStep step, Reading into) {
    boolean readsBuilds = isBuild(into.script.name());
    ManagerCall call = step.onlyBuilds() && !readsBuilds ? null : ManagerCall.of(step);
    if (call == null) {
      into.script.all().add(step);
      return;
    }
    String name = call.words().get(0);
    Checkout other = call.place();
    Scripts called = other.folder == place.folder ? this : new Scripts(other, other.manifest());
    if (!called.lines.containsKey(name)) {
      into.script.all().addAll(called.withoutScript(call.words(), step));
    } else if (isBuild(name) && !readsBuilds) {
      into.script.all().add(step.with(Trait.BUILDS));
    } else if (into.open.contains(called.keyOf(name)) || into.callsLeft-- <= 0) {
      into.script.all().add(step);
    } else {
      var caller =
          new Caller(step.variables(), call.words().subList(1, call.words().size()), step.traits());
      if (step.program().equals("node")) {
        called.read(name, caller, into);
      } else {
        called.readWithHooks(name, caller, into);
      }
    }
  }

  /** What a package manager runs here if the first word is no script. */
  private List<ScriptStep> withoutScript(List<String> words, ScriptStep call) {
    String name = words.get(0);
    var variables = new LinkedHashMap<>(call.variables());
    variables.putAll(packageVariables);
    var here = new ScriptStep(place, variables, call.program(), call.arguments(), call.traits());
    if (call.arguments().contains("--if-present")) {
      return List.of();
    } else if (name.equals("start") && place.folder.child("server.js") != null) {
      return List.of(here.running(List.of("node", "server.js")));
    }
    return List.of(name.equals("node") || place.command(name) != null ? here.running(words) : call);
  }

  private String keyOf(String name) {
    return place.folder.path() + "\0" + name;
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
}
