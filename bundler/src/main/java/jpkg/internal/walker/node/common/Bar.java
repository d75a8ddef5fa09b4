package jpkg.internal.walker.node.common;

/** Why something stays out. */
public enum Bar {
  IGNORED("\"ignore\" matches it"),
  SECRET("it may hold secrets"),
  HOUSEKEEPING("it belongs to version control or to a package manager"),
  OUTPUT("jpkg wrote it");

  public final String clause;

  Bar(String clause) {
    this.clause = clause;
  }
}
