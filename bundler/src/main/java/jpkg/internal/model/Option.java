package jpkg.internal.model;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import jpkg.internal.diagnostics.Failure;

/**
 * Something that a user can set, and how words become its value. It is known by its main name.
 *
 * @param names the main one last
 * @param choices the words allowed, in lower case; empty if any is
 * @param reader takes the words, and the folder where relative paths start
 */
public record Option<T>(
    List<String> names,
    Shape shape,
    String label,
    List<String> choices,
    String help,
    BiFunction<List<String>, Path, T> reader,
    Set<Trait> traits) {
  /** What an option takes. */
  public enum Shape {
    SWITCH,
    /** A switch that may have one of its choices after {@code =}. */
    SUFFIX,
    /** One value; the last wins. */
    TEXT,
    PATH,
    /** Values with commas between them. The flag may be repeated. */
    LIST,
    /** One value each time that the flag is repeated. */
    TEXTS,
    PATHS
  }

  /** Which commands have an option's flag, and where it doesn't apply. */
  public enum Trait {
    /** {@code jpkg build}, and so {@code jpkg release} too. */
    BUILD,
    RELEASE,
    CHECK,
    FETCH,
    /** pkg's command line. It also has what the messages of a build may advise. */
    PKG,
    NODE_ONLY,
    JVM_ONLY,
    NO_KEY
  }

  /** {@link Options} fills it as it loads. */
  static final List<Option<?>> ROWS = new ArrayList<>();

  /** Its names have spaces between them. */
  private static Option<List<String>> of(
      String names, Shape shape, String label, List<?> choices, String help) {
    List<String> words = choices.stream().map(Option::word).toList();
    return new Option<>(
        List.of(names.split(" ", -1)),
        shape,
        label.isEmpty() ? String.join("|", words) : label,
        words,
        help,
        (given, folder) -> given,
        Set.of());
  }

  /** Its value is that of the name without {@code no-}, so {@code --no-x} turns it off. */
  public static Option<Boolean> toggle(String names, String help) {
    return choice(names, Shape.SWITCH, List.of(true, false), help);
  }

  public static <C> Option<C> choice(String names, Shape shape, List<C> choices, String help) {
    return of(names, shape, "", choices, help).map(words -> chosen(choices, words).get(0));
  }

  public static <C> Option<List<C>> choices(
      String names, String label, List<C> choices, String help) {
    return of(names, Shape.LIST, label, choices, help).map(words -> chosen(choices, words));
  }

  public static Option<String> text(String names, String label, String help) {
    return of(names, Shape.TEXT, label, List.of(), help).map(words -> words.get(0));
  }

  public static Option<List<String>> texts(String names, String label, String help) {
    return of(names, Shape.TEXTS, label, List.of(), help);
  }

  public static Option<List<String>> list(String names, String label, String help) {
    return of(names, Shape.LIST, label, List.of(), help);
  }

  /** A path as it was spelled, for {@link #locate} to finish. */
  public static Option<String> spelledPath(String names, String label, String help) {
    return of(names, Shape.PATH, label, List.of(), help).map(words -> words.get(0));
  }

  public static Option<Path> path(String names, String label, String help) {
    return spelledPath(names, label, help).locate((word, folder) -> folder.resolve(word));
  }

  public static Option<List<Path>> paths(String names, String label, String help) {
    return of(names, Shape.PATHS, label, List.of(), help)
        .locate((words, folder) -> words.stream().map(folder::resolve).toList());
  }

  <U> Option<U> map(Function<T, U> step) {
    return locate((value, folder) -> step.apply(value));
  }

  /** As {@link #map}, for a value that depends on the folder in which it was written. */
  <U> Option<U> locate(BiFunction<T, Path, U> step) {
    return new Option<>(
        names,
        shape,
        label,
        choices,
        help,
        (words, folder) -> step.apply(reader.apply(words, folder), folder),
        traits);
  }

  /** Makes it a row of the table. */
  Option<T> in(Trait... where) {
    var row = new Option<>(names, shape, label, choices, help, reader, Set.of(where));
    ROWS.add(row);
    return row;
  }

  private static <C> List<C> chosen(List<C> choices, List<String> words) {
    return choices.stream().filter(choice -> words.contains(word(choice))).toList();
  }

  private static String word(Object choice) {
    return choice.toString().toLowerCase(Locale.ROOT);
  }

  public boolean isSwitch() {
    return shape == Shape.SWITCH || shape == Shape.SUFFIX;
  }

  /** For a switch: its first choice is on, and its last is off. */
  public String wordFor(boolean on) {
    return choices.get(on ? 0 : choices.size() - 1);
  }

  /** The values in texts that may each hold several, with commas between them. */
  public static List<String> splitAtCommas(List<String> texts) {
    return Arrays.stream(String.join(",", texts).split(","))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .toList();
  }

  /**
   * The value that the words stand for.
   *
   * @param folder where relative paths start
   * @throws Failure if a word is blank, or not among the choices
   */
  public T read(List<String> words, Path folder) {
    return reader.apply(words.stream().map(this::checked).toList(), folder);
  }

  private String checked(String given) {
    if (given.isBlank()) {
      throw Failure.usage(this + " has an empty value", "Give it one, or leave it out.");
    }
    if (choices.isEmpty()) {
      return given;
    }
    if (!choices.contains(word(given))) {
      throw Failure.usage(
          this + " can't be \"" + given + "\"", "Use one of: " + String.join(", ", choices) + ".");
    }
    return word(given);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Option<?> option && names.equals(option.names);
  }

  @Override
  public int hashCode() {
    return names.hashCode();
  }

  @Override
  public String toString() {
    return names.get(names.size() - 1);
  }
}
