package jpkg.internal.model;

import java.util.List;

/**
 * One setting of a build. Parsing, help, completion and validation are all derived from these.
 * Flags are constants, compared by identity.
 */
public final class Flag {
  /** What a flag takes. */
  public enum Shape {
    SWITCH,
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
  public static Flag of(String names, Shape shape, String label, String help) {
    return new Flag(names, shape, label, List.of(), help);
  }

  public static Flag toggle(String names, String help) {
    return new Flag(names, Shape.SWITCH, "", List.of(), help);
  }

  public static Flag choice(String names, List<String> choices, String help) {
    return new Flag(names, Shape.TEXT, String.join("|", choices), choices, help);
  }

  public List<String> names() {
    return names;
  }

  public Shape shape() {
    return shape;
  }

  public String label() {
    return label;
  }

  /** The values allowed, in lower case; empty if any is. */
  public List<String> choices() {
    return choices;
  }

  public String help() {
    return help;
  }

  @Override
  public String toString() {
    return names.get(names.size() - 1);
  }
}
