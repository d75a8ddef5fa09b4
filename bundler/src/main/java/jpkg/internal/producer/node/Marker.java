package jpkg.internal.producer.node;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import jpkg.internal.format.BinaryFile;

/** Text in a Node binary that tells how its single-executable hook works, or where its data is. */
enum Marker {
  /** Without the digit that follows it. */
  FUSE("NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2:"),
  EXEC_ARGV("Read SEA resource exec argv extension"),
  CODE_FORMAT("Read SEA main code format"),
  /** Four bytes into the header of ICU's data. */
  ICU_DATA("\24\0\0\0\0\0\2\0CmnD");

  static final long ABSENT = -1;
  private static final int CHUNK = 1 << 20;

  /** More than any marker is long. */
  private static final int OVERLAP = 64;

  private final String text;

  Marker(String text) {
    this.text = text;
  }

  int length() {
    return text.length();
  }

  boolean isAt(BinaryFile file, long offset) throws IOException {
    return offset >= 0
        && offset <= file.size() - length()
        && Arrays.equals(file.read(offset, length()).toBytes(), text.getBytes(US_ASCII));
  }

  /** The first offset of each marker, or {@link #ABSENT}, in the order of the constants. */
  static long[] scan(BinaryFile file) throws IOException {
    var markers = values();
    var offsets = new long[markers.length];
    Arrays.fill(offsets, ABSENT);
    var window = new byte[OVERLAP + CHUNK];
    try (var in = Files.newInputStream(file.path())) {
      for (long start = -OVERLAP; start + OVERLAP < file.size(); start += CHUNK) {
        int filled = OVERLAP + in.readNBytes(window, OVERLAP, CHUNK);
        for (int i = 0; i < markers.length; i++) {
          int found = offsets[i] == ABSENT ? markers[i].indexIn(window, filled) : -1;
          if (found >= 0) {
            offsets[i] = start + found;
          }
        }
        System.arraycopy(window, CHUNK, window, 0, OVERLAP);
      }
    }
    return offsets;
  }

  /** Horspool's search, which looks at few of the bytes. */
  private int indexIn(byte[] bytes, int limit) {
    var needle = text.getBytes(US_ASCII);
    int last = needle.length - 1;
    var skips = new int[256];
    Arrays.fill(skips, needle.length);
    for (int i = 0; i < last; i++) {
      skips[needle[i]] = last - i;
    }
    for (int end = last; end < limit; end += skips[bytes[end] & 0xFF]) {
      if (bytes[end] == needle[last] && Arrays.equals(bytes, end - last, end, needle, 0, last)) {
        return end - last;
      }
    }
    return -1;
  }
}
