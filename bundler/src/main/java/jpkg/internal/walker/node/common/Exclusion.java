package jpkg.internal.walker.node.common;

/** Why something stays out. */
public enum Exclusion {
  IGNORED("\"ignore\" matches it"),
  SECRET("it may hold secrets"),
  HOUSEKEEPING("it belongs to version control or to a package manager"),
  OUTPUT("jpkg wrote it");

  public final String clause;

  Exclusion(String clause) {
    this.clause = clause;
  }
}
