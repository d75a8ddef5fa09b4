package jpkg.internal.resolve;

/** Ends a resolution where Node throws. */
final class Unresolvable extends Exception {
  private static final long serialVersionUID = 1;

  private final boolean invalidTarget;

  Unresolvable(String why) {
    this(why, false);
  }

  Unresolvable(String why, boolean invalidTarget) {
    super(why, null, false, false);
    this.invalidTarget = invalidTarget;
  }

  /** Whether an array of targets goes on to its next one. */
  boolean isInvalidTarget() {
    return invalidTarget;
  }
}
