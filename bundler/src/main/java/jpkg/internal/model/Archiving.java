package jpkg.internal.model;

/** What {@code --archive} asks for. */
public enum Archiving {
  NONE,
  /** The kind that each platform opens unaided. */
  AUTO,
  XZ
}
