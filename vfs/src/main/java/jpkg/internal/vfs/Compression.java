package jpkg.internal.vfs;

/** How a backpack stores each file. A file that would not shrink is stored as it is. */
public enum Compression {
  NONE,
  GZIP,
  ZSTD
}
