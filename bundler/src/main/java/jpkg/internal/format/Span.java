package jpkg.internal.format;

/** A run of bytes in a file. */
public record Span(long offset, long size) {
  public long end() {
    return offset + size;
  }
}
