package jpkg.internal.format;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import jpkg.internal.fetch.Digests;
import jpkg.internal.vfs.Content;

/**
 * The SHA-256 of each page of a file. Most pages are the base's and are the same in every build, so
 * their hashes are cached, each block's beside a checksum that is far cheaper to compute.
 */
final class PageHashes implements Tap.Observer {
  static final int PAGE_BITS = 12;
  static final int HASH_SIZE = 32;
  static final String CACHE_ENTRY = "page-hashes-v1";

  private static final int PAGE_SIZE = 1 << PAGE_BITS;
  private static final int BLOCK_HASHES_SIZE = Tap.BLOCK_SIZE / PAGE_SIZE * HASH_SIZE;
  private static final int RECORD_SIZE = Long.BYTES + BLOCK_HASHES_SIZE;

  private final MessageDigest sha256 = Digests.startSha256();
  private final ByteBuffer out;
  private final ScanCache cache;

  /** A checksum and the hashes for each block of the base, but the first: it holds the header. */
  private final ByteBuffer records;

  private int blocksSeen;
  private boolean changed;

  /** Puts the hashes into {@code out}. The file's first {@code baseSize} bytes are the base's. */
  PageHashes(ByteBuffer out, ScanCache cache, long baseSize) {
    int blocks = (int) Math.max(0, baseSize / Tap.BLOCK_SIZE - 1);
    this.out = out;
    this.cache = cache;
    records = ByteBuffer.wrap(Arrays.copyOf(cache.read(CACHE_ENTRY), blocks * RECORD_SIZE));
  }

  /** The hashes of any content, with no cache. */
  static byte[] of(Content content, int pageBits) throws IOException {
    var hashes = new ByteArrayOutputStream();
    MessageDigest sha256 = Digests.startSha256();
    Tap.copy(
        content,
        Channels.newChannel(OutputStream.nullOutputStream()),
        (block, length) -> hash(sha256, block, length, 1 << pageBits, hashes::writeBytes));
    return hashes.toByteArray();
  }

  @Override
  public void see(byte[] block, int length) {
    if (blocksSeen++ == 0 || !records.hasRemaining()) {
      hash(sha256, block, length, PAGE_SIZE, out::put);
      return;
    }
    var record = records.slice(records.position(), RECORD_SIZE);
    records.position(records.position() + RECORD_SIZE);
    long checksum = sum(new CRC32(), block) << 32 | sum(new CRC32C(), block);
    if (checksum == 0 || record.getLong(0) != checksum) {
      hash(sha256, block, length, PAGE_SIZE, record.putLong(checksum)::put);
      changed = true;
    }
    out.put(record.position(Long.BYTES));
  }

  void save() {
    if (changed) {
      cache.write(CACHE_ENTRY, records.array());
    }
  }

  private static void hash(
      MessageDigest sha256, byte[] block, int length, int pageSize, Consumer<byte[]> into) {
    for (int at = 0; at < length; at += pageSize) {
      sha256.update(block, at, Math.min(pageSize, length - at));
      into.accept(sha256.digest());
    }
  }

  private static long sum(Checksum checksum, byte[] block) {
    checksum.update(block);
    return checksum.getValue();
  }
}
