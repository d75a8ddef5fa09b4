package jpkg.internal.node.sea;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.CRC32;
import jpkg.internal.exe.BinaryFile;
import jpkg.internal.exe.FormatException;
import org.jspecify.annotations.Nullable;

/**
 * A Node binary's hook, as a scan shows it. Its version would not tell: fields get backported.
 *
 * @param fuseDigit the offset of the digit that turns the hook on
 * @param statesCodeFormat whether the blob's header has a byte for the main script's format
 */
record SeaHook(long fuseDigit, boolean statesCodeFormat) {
  static final String CACHE_FILE = "sea-markers-v1";

  /** Scans the binary, unless the folder holds an earlier scan that still fits it. */
  static SeaHook of(BinaryFile node, Path workFolder) throws IOException {
    var cache = workFolder.resolve(CACHE_FILE);
    var offsets = recall(node, cache);
    if (offsets == null) {
      offsets = Marker.scan(node);
      remember(encode(node, offsets), cache);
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
    return new SeaHook(digit, offsets[2] != Marker.ABSENT);
  }

  private static long @Nullable [] recall(BinaryFile node, Path cache) {
    var markers = Marker.values();
    var offsets = new long[markers.length];
    int size = encode(node, offsets).length;
    try (var in = Files.newInputStream(cache)) {
      var stored = Arrays.copyOf(in.readNBytes(size), size);
      ByteBuffer.wrap(stored).asLongBuffer().get(offsets);
      for (int i = 0; i < markers.length; i++) {
        if (offsets[i] != Marker.ABSENT && !markers[i].isAt(node, offsets[i])) {
          return null;
        }
      }
      return Arrays.equals(stored, encode(node, offsets)) ? offsets : null;
    } catch (IOException missingOrUnreadable) {
      return null;
    }
  }

  /** The offsets, the binary's size, and a checksum. */
  private static byte[] encode(BinaryFile node, long[] offsets) {
    var bytes = ByteBuffer.allocate((offsets.length + 2) * Long.BYTES);
    for (long offset : offsets) {
      bytes.putLong(offset);
    }
    var checksum = new CRC32();
    checksum.update(bytes.putLong(node.size()).array());
    return bytes.putLong(checksum.getValue()).array();
  }

  private static void remember(byte[] bytes, Path cache) {
    var unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    var draft = cache.resolveSibling(CACHE_FILE + "." + unique + ".tmp");
    try {
      try {
        Files.createDirectories(cache.toAbsolutePath().getParent());
        Files.move(Files.write(draft, bytes), cache, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException readOnlyOrFull) {
      // The next build scans again.
    }
  }
}
