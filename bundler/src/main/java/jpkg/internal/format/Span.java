package jpkg.internal.format;

/** A run of bytes in a file, or in memory. */
public record Span(long offset, long size) {
  public long end() {
    return offset + size;
  }

  boolean contains(long position) {
    return position >= offset && position < end();
  }

  /** The whole pages within this run, which may be none. */
  Span wholePages(long pageSize) {
    long start = StructWriter.roundUp(offset, pageSize);
    return new Span(start, Math.max(0, end() / pageSize * pageSize - start));
  }
}
