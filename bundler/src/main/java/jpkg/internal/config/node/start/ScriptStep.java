package jpkg.internal.config.node.start;

import static java.util.stream.Collectors.joining;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import jpkg.internal.resolve.DiskEntry;
import org.jspecify.annotations.Nullable;

/**
 * One command of a script.
 *
 * @param place the folder that it runs in
 * @param variables those that npm and the script set for it
 */
record ScriptStep(
    Checkout place,
    Map<String, String> variables,
    String program,
    List<String> arguments,
    Set<Trait> traits) {
  enum Trait {
    /** It comes from a "pre" or a "post" script. */
    HOOK,
    /** Something else than {@code &&} joins it to another step. */
    IN_SHELL,
    /** It runs a script that builds, whatever tools that uses. */
    BUILDS;

    Set<Trait> and(Set<Trait> others) {
      var all = EnumSet.of(this);
      all.addAll(others);
      return all;
    }
  }

  private static final Set<String> WATCHERS =
      Set.of("nodemon", "node-dev", "supervisor", "forever", "pm2", "pm2-runtime");

  /** Whether it only keeps a script running, which Node could run without it. */
  boolean isWatcher() {
    return WATCHERS.contains(program)
        || (program.equals("node") && NodeLine.parse(arguments).watches());
  }

  boolean isForDevelopment() {
    return isWatcher() || startsDevelopmentTool();
  }

  boolean startsDevelopmentTool() {
    return !onlyBuilds() && Frameworks.isDevelopmentTool(toString());
  }

  /** Whether it only makes files, which are there by the time jpkg runs. */
  boolean onlyBuilds() {
    return traits.contains(Trait.BUILDS) || Frameworks.isBuildTool(toString());
  }

  boolean isHook() {
    return traits.contains(Trait.HOOK);
  }

  boolean isLauncher() {
    return Frameworks.isLauncher(toString());
  }

  ScriptStep with(Trait trait) {
    return new ScriptStep(place, variables, program, arguments, trait.and(traits));
  }

  /** This step with other words. */
  ScriptStep running(List<String> words) {
    return new ScriptStep(place, variables, words.get(0), words.subList(1, words.size()), traits);
  }

  /** The script that it has Node run, by itself or through a watcher. */
  @Nullable DiskEntry file() {
    if (program.equals("node")) {
      String file = NodeLine.parse(arguments).file();
      return file == null ? null : place.script(file);
    }
    if (!isWatcher() || arguments.stream().anyMatch(word -> word.matches("-x|--exec.*"))) {
      return null;
    }
    var files = arguments.stream().map(place::script).filter(Objects::nonNull).toList();
    DiskEntry file = files.isEmpty() ? place.script(".") : files.get(files.size() - 1);
    return file != null && file.name().matches("[^.]*|.*\\.[cm]?js") ? file : null;
  }

  boolean expands() {
    String text = arguments + program + variables;
    return text.contains(ShellLine.EXPANSION) || text.contains(ShellLine.UNQUOTED);
  }

  @Override
  public String toString() {
    Stream<String> words =
        arguments.stream().map(word -> word.contains(" ") ? "'" + word + "'" : word);
    return (program + " " + words.collect(joining(" ")))
        .strip()
        .replace(ShellLine.EXPANSION, "$")
        .replace(ShellLine.UNQUOTED, "");
  }
}
