package jpkg.internal.model;

import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a build is told. Nothing after it reads arguments or the process's environment.
 *
 * @param folder the absolute folder in which the build was started
 * @param forRelease whether it builds the executables of a release
 * @param values of those {@link Options} that are set
 */
public record BuildRequest(
    Path folder,
    Path input,
    Dialect dialect,
    Map<String, String> environment,
    boolean forRelease,
    Map<Option<?>, Object> values) {

  /** One with no option set. */
  public static BuildRequest of(
      Path folder, Path input, Dialect dialect, Map<String, String> environment) {
    return new BuildRequest(folder, folder.resolve(input), dialect, environment, false, Map.of());
  }

  public <T> BuildRequest with(Option<T> option, T value) {
    var changed = new HashMap<>(values);
    changed.put(option, value);
    return new BuildRequest(folder, input, dialect, environment, forRelease, Map.copyOf(changed));
  }

  /** Sets the option to what the words stand for, or unsets it if there are none. */
  public <T> BuildRequest withWords(Option<T> option, List<String> words, Path pathsFrom) {
    if (!words.isEmpty()) {
      return with(option, option.read(words, pathsFrom));
    }
    var changed = new HashMap<>(values);
    changed.remove(option);
    return new BuildRequest(folder, input, dialect, environment, forRelease, Map.copyOf(changed));
  }

  public BuildRequest withEnvironment(Map<String, String> variables) {
    return new BuildRequest(folder, input, dialect, variables, forRelease, values);
  }

  public BuildRequest asRelease() {
    return new BuildRequest(folder, input, dialect, environment, true, values);
  }

  public boolean has(Option<?> option) {
    return values.containsKey(option);
  }

  /** Whether it is set, and is no switch that stands as it would without its flag. */
  public boolean asksFor(Option<?> option) {
    boolean withoutFlag = option.toString().startsWith("--no-");
    return has(option) && !Objects.equals(get(option), withoutFlag);
  }

  @SuppressWarnings("unchecked") // with() takes only a value of the option's type.
  public <T> @Nullable T get(Option<T> option) {
    return (T) values.get(option);
  }

  public <T> T get(Option<T> option, T otherwise) {
    return Objects.requireNonNullElse(get(option), otherwise);
  }

  public <T> List<T> list(Option<List<T>> option) {
    return get(option, List.of());
  }

  public boolean isOn(Option<Boolean> option) {
    return get(option, false);
  }

  /** What {@code --name} says, without a scope, which only npm packages have. */
  public String nameOr(String own) {
    String name = get(Options.NAME, own);
    return name.startsWith("@") ? name.substring(name.indexOf('/') + 1) : name;
  }

  /** The signing keys and the base image, where they are files. No build ships them. */
  public List<Path> privateFiles() {
    String image = get(Options.BASE_IMAGE, "");
    String tar = image.startsWith(Options.TAR) ? image.substring(Options.TAR.length()) : "";
    return Stream.of(
            get(Options.KEY_STORE), get(Options.MACOS_KEY_STORE), get(Options.NOTARY_KEY), tar)
        .map(name -> new File(Objects.toString(name, "")).getAbsoluteFile())
        .filter(File::isFile)
        .map(File::toPath)
        .toList();
  }

  public List<String> targetsOrDefault() {
    List<String> usual = has(Options.OUTPUT) ? List.of("host") : List.of("linux", "macos", "win");
    return get(
        Options.TARGETS,
        forRelease
            ? List.of("linux-x64", "linux-arm64", "macos-x64", "macos-arm64", "win-x64")
            : usual);
  }
}
