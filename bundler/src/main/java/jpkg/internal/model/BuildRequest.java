package jpkg.internal.model;

import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import jpkg.api.Diagnostic;
import jpkg.api.JpkgException;

/**
 * All that a build is told. Nothing after it reads arguments or the process's environment.
 *
 * @param folder the absolute folder against which the input and the flags' paths are resolved
 * @param values the flags that are set
 */
public record BuildRequest(
    Path folder, Path input, Map<String, String> environment, Map<Flag, List<String>> values) {

  public static BuildRequest of(Path folder, Path input, Map<String, String> environment) {
    return new BuildRequest(folder, folder.resolve(input), environment, Map.of());
  }

  public BuildRequest with(Flag flag, List<String> given) {
    var changed = new LinkedHashMap<>(values);
    changed.put(flag, given.stream().map(value -> checked(flag, value)).toList());
    return new BuildRequest(folder, input, environment, Collections.unmodifiableMap(changed));
  }

  public BuildRequest with(Flag flag, String value) {
    return with(flag, List.of(value));
  }

  public BuildRequest with(Flag flag, boolean on) {
    return with(flag, String.valueOf(on));
  }

  /** Sets a flag unless it is set already: flags beat configuration. */
  public BuildRequest withDefault(Flag flag, List<String> given) {
    return has(flag) || given.isEmpty() ? this : with(flag, given);
  }

  public boolean has(Flag flag) {
    return !list(flag).isEmpty();
  }

  public boolean isOn(Flag flag) {
    return list(flag).contains("true");
  }

  public List<String> list(Flag flag) {
    return values.getOrDefault(flag, List.of());
  }

  public Optional<String> text(Flag flag) {
    List<String> given = list(flag);
    return given.isEmpty() ? Optional.empty() : Optional.of(given.get(given.size() - 1));
  }

  public Optional<Path> path(Flag flag) {
    return text(flag).map(folder::resolve);
  }

  public List<Path> paths(Flag flag) {
    return list(flag).stream().map(folder::resolve).toList();
  }

  /** The targets as they were spelled, or else the default ones. */
  public List<String> targets() {
    if (has(Flags.TARGETS)) {
      return list(Flags.TARGETS);
    }
    return has(Flags.OUTPUT) ? List.of("host") : List.of("linux", "macos", "win");
  }

  private static String checked(Flag flag, String value) {
    if (value.isBlank()) {
      throw new JpkgException(
          Diagnostic.error("usage", flag + " has an empty value", "Give it one, or leave it out."));
    }
    if (flag.choices().isEmpty()) {
      return value;
    }
    String choice = value.toLowerCase(Locale.ROOT);
    if (!flag.choices().contains(choice)) {
      throw new JpkgException(
          Diagnostic.error(
              "usage",
              flag + " can't be \"" + value + "\"",
              "Use one of: " + String.join(", ", flag.choices()) + "."));
    }
    return choice;
  }
}
