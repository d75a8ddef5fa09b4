package jpkg.internal.model;

/** A switch that the configuration may set, unless a flag has. */
public enum Toggle {
  UNSET,
  ON,
  OFF;

  public static Toggle of(boolean on) {
    return on ? ON : OFF;
  }

  public Toggle or(Toggle fallback) {
    return this == UNSET ? fallback : this;
  }
}
