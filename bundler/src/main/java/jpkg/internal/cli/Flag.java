package jpkg.internal.cli;

import java.util.List;
import java.util.Locale;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.model.BuildRequest;

/** One option of a command. Flags are constants, compared by identity. */
final class Flag {
  /** What a flag takes. */
  enum Shape {
    SWITCH,
    /** A switch that may have one of its choices after {@code =}. Alone, it has the first. */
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

  private final List<String> names;
  private final Shape shape;
  private final String label;
  private final List<String> choices;
  private final String help;

  private Flag(String names, Shape shape, String label, List<String> choices, String help) {
    this.names = List.of(names.split(" ", -1));
    this.shape = shape;
    this.label = label;
    this.choices = choices;
    this.help = help;
  }

  /** A flag with a value. Its names have spaces between them, and the last is the main one. */
  static Flag of(String names, Shape shape, String label, String help) {
    return new Flag(names, shape, label, List.of(), help);
  }

  static Flag toggle(String names, String help) {
    return new Flag(names, Shape.SWITCH, "", List.of(), help);
  }

  static Flag choice(String names, List<String> choices, String help) {
    return new Flag(names, Shape.TEXT, String.join("|", choices), choices, help);
  }

  static Flag choices(String names, String label, List<String> choices, String help) {
    return new Flag(names, Shape.LIST, label, choices, help);
  }

  static Flag suffix(String names, List<String> choices, String help) {
    return new Flag(names, Shape.SUFFIX, String.join("|", choices), choices, help);
  }

  List<String> names() {
    return names;
  }

  Shape shape() {
    return shape;
  }

  String label() {
    return label;
  }

  /** The values allowed, in lower case; empty if any is. */
  List<String> choices() {
    return choices;
  }

  String help() {
    return help;
  }

  /** Refuses a value that is blank, or not among the choices. */
  List<String> checked(List<String> values) {
    return values.stream().map(this::checked).toList();
  }

  private String checked(String value) {
    String choice = BuildRequest.given(toString(), value).toLowerCase(Locale.ROOT);
    if (choices.isEmpty()) {
      return value;
    }
    if (!choices.contains(choice)) {
      throw new Failure(
          DiagnosticId.USAGE,
          this + " can't be \"" + value + "\"",
          "Use one of: " + String.join(", ", choices) + ".");
    }
    return choice;
  }

  @Override
  public String toString() {
    return names.get(names.size() - 1);
  }
}
