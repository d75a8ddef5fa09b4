package jpkg.internal.producer.node;

import java.io.IOException;
import java.nio.ByteBuffer;
import jpkg.internal.format.BinaryFile;
import jpkg.internal.format.FormatException;
import jpkg.internal.format.ScanCache;

/**
 * A Node binary's hook, as a scan shows it. Its version would not tell: fields get backported.
 *
 * @param fuseDigit the offset of the digit that turns the hook on
 * @param statesCodeFormat whether the blob's header has a byte for the main script's format
 * @param icuHeader the offset of ICU's data, or {@link Marker#ABSENT}
 */
record SeaHook(long fuseDigit, boolean statesCodeFormat, long icuHeader) {
  static final String CACHE_ENTRY = "sea-markers-v3";

  /** Scans the binary, unless the cache holds an earlier scan that still fits it. */
  static SeaHook of(BinaryFile node, ScanCache cache) throws IOException {
    var offsets = new long[Marker.values().length];
    if (!recall(node, ByteBuffer.wrap(cache.read(CACHE_ENTRY)), offsets)) {
      offsets = Marker.scan(node);
      var entry = ByteBuffer.allocate((1 + offsets.length) * Long.BYTES);
      entry.asLongBuffer().put(node.size()).put(offsets);
      cache.write(CACHE_ENTRY, entry.array());
    }
    long fuse = offsets[0];
    if (fuse == Marker.ABSENT) {
      throw new FormatException("it was built as a shared library, or without single executables");
    }
    if (offsets[1] == Marker.ABSENT) {
      throw new FormatException("it is too old to take options from a single executable");
    }
    long digit = fuse + Marker.FUSE.length();
    if (node.read(digit, 1).u8(0) != '0') {
      throw new FormatException("it already holds a packaged app");
    }
    long icuHeader = offsets[3] == Marker.ABSENT ? Marker.ABSENT : offsets[3] - 4;
    return new SeaHook(digit, offsets[2] != Marker.ABSENT, icuHeader);
  }

  /** Fills the offsets from an entry, and says whether they are true of this binary. */
  private static boolean recall(BinaryFile node, ByteBuffer entry, long[] offsets)
      throws IOException {
    if (entry.remaining() != (1 + offsets.length) * Long.BYTES || entry.getLong() != node.size()) {
      return false;
    }
    entry.asLongBuffer().get(offsets);
    var markers = Marker.values();
    for (int i = 0; i < offsets.length; i++) {
      if (offsets[i] != Marker.ABSENT && !markers[i].isAt(node, offsets[i])) {
        return false;
      }
    }
    return true;
  }
}
