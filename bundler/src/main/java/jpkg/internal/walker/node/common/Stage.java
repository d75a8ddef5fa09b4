package jpkg.internal.walker.node.common;

/** When a step of a walk runs. An earlier stage gives a more direct reason. */
public enum Stage {
  GRAPH,
  CONFIG,
  NAMED,
  PACKAGES,
  OWN_FILES,
  SPARE,
  /** What ships only if it isn't for development. */
  DOUBTFUL,
  UNDECLARED,
  /** What depends on all that ships. */
  LAST
}
