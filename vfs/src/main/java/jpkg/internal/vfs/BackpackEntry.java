package jpkg.internal.vfs;

/**
 * One path of the tree. Sizes are 0 and the target is empty where they don't apply.
 *
 * @param attachmentSize the stored size of the file's attachment
 */
public record BackpackEntry(
    String path,
    Kind kind,
    boolean executable,
    long size,
    long storedSize,
    long attachmentSize,
    String linkTarget) {
  /** What stands at a path. */
  public enum Kind {
    FOLDER,
    FILE,
    LINK
  }
}
