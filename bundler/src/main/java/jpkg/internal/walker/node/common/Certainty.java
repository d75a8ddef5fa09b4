package jpkg.internal.walker.node.common;

/** How sure it is that a script runs, the surest first. */
public enum Certainty {
  /** The entry's graph reaches it. */
  GRAPH,
  /** {@code scripts} names it, or the start of a computed specifier does. */
  NAMED,
  /** It ships, so a computed name may load it. It brings no devDependency. */
  SPARE
}
