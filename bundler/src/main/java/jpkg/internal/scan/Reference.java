package jpkg.internal.scan;

/**
 * Something that a script names.
 *
 * @param text a specifier, or for the kinds that are paths, a path from the script's folder
 * @param guarded whether the script may well run without it, as inside a {@code try}
 */
public record Reference(Kind kind, String text, int line, boolean guarded, Timing timing) {
  /** Something that is named outside any script, as in a start command. */
  public static Reference of(Kind kind, String text) {
    return new Reference(kind, text, 0, false, Timing.AT_LOAD);
  }

  /** Whether its script can't be loaded without it. */
  public boolean isEssential() {
    return !guarded && timing == Timing.AT_LOAD;
  }

  /** How it is named. */
  public enum Kind {
    REQUIRE,
    IMPORT,
    REQUIRE_RESOLVE,
    IMPORT_RESOLVE,
    /** A specifier that pkg's {@code must-exclude} hint keeps out. */
    EXCLUDE,
    /** The literal start of a specifier whose rest is computed. */
    COMPUTED,
    /** The relative path of a script, given to a function that may be a disguised import. */
    MENTION,
    /** A relative path in an option, or in any string of a script that loads by a variable. */
    CANDIDATE,
    /** A path whose use is unknown. */
    PATH,
    /** A path that is read as data. */
    READ,
    /** A path that is started as a worker or a child. */
    RUN,
    /** A path that is written, or below which a computed name is. */
    WRITE;

    /** Whether Node runs what it names. */
    public boolean loads() {
      return this == REQUIRE || this == IMPORT || this == RUN;
    }

    public boolean isEsm() {
      return this == IMPORT || this == IMPORT_RESOLVE;
    }
  }
}
