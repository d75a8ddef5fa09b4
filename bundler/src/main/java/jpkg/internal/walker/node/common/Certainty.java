package jpkg.internal.walker.node.common;

/** How sure it is that a script runs, the surest first. */
public enum Certainty {
  /** The entry's graph reaches it. */
  GRAPH(Stage.GRAPH),
  /** {@code scripts} names it, or the start of a computed specifier does. */
  NAMED(Stage.NAMED),
  /** It ships, so a computed name may load it. It brings no devDependency and no warning. */
  SPARE(Stage.SPARE);

  /** When such a script is read. */
  public final Stage stage;

  Certainty(Stage stage) {
    this.stage = stage;
  }
}
