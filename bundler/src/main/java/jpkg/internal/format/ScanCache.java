package jpkg.internal.format;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Keeps small findings, such as those of a pass over a large binary. It only saves time, so it
 * never fails: an entry that is missing or damaged reads as empty. A name carries the version of
 * its entry's layout.
 */
public record ScanCache(@Nullable Path folder) {
  /** It keeps nothing. */
  public static final ScanCache NONE = new ScanCache(null);

  private static final int LARGEST_ENTRY = 16 << 20;

  public byte[] read(String name) {
    if (folder == null) {
      return new byte[0];
    }
    try (var in = Files.newInputStream(folder.resolve(name))) {
      var stored = ByteBuffer.wrap(in.readNBytes(LARGEST_ENTRY));
      var bytes = Arrays.copyOf(stored.array(), Math.max(0, stored.capacity() - Long.BYTES));
      return stored.capacity() >= Long.BYTES && stored.getLong(bytes.length) == checksumOf(bytes)
          ? bytes
          : new byte[0];
    } catch (IOException missingOrUnreadable) {
      return new byte[0];
    }
  }

  public void write(String name, byte[] bytes) {
    if (folder == null) {
      return;
    }
    var unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    var draft = folder.resolve(name + "." + unique + ".tmp");
    try {
      Files.createDirectories(folder);
      try {
        var stored = ByteBuffer.allocate(bytes.length + Long.BYTES);
        Files.write(draft, stored.put(bytes).putLong(checksumOf(bytes)).array());
        Files.move(draft, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException readOnlyOrFull) {
      // The next build scans again.
    }
  }

  public void remove(String name) {
    boolean unused = folder != null && folder.resolve(name).toFile().delete();
  }

  private static long checksumOf(byte[] bytes) {
    var checksum = new CRC32();
    checksum.update(bytes);
    return checksum.getValue();
  }
}
