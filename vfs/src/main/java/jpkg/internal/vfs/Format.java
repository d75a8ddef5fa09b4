package jpkg.internal.vfs;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The constants of docs/backpack-format.md. */
final class Format {
  static final byte[] MAGIC = "JPKGPACK".getBytes(StandardCharsets.US_ASCII);
  static final int VERSION = 2;
  static final int FIRST_WITH_FRAMES = 2;
  static final int NONE = 0xFFFFFFFF;

  static final int HEADER_SIZE = 64;
  static final int DIGEST_OFFSET = 32;
  static final int ENTRY_SIZE = 16;
  static final int BLOB_SIZE = 48;
  static final int HASH_SIZE = 32;
  static final int ALIGNMENT = 8;

  /** A compressed content that is longer than this is stored in frames of this length. */
  static final int FRAME_SIZE = 1 << 20;

  static final long MAX_SIZE = 0xFFFFFFFFL;
  static final int MAX_NAME_LENGTH = 0xFFFF;

  static final int FOLDER_MODE = 040755;
  static final int FILE_MODE = 0100644;
  static final int EXECUTABLE_MODE = 0100755;
  static final int LINK_MODE = 0120777;

  static final int RAW = 0;
  static final int GZIP = 1;
  static final int ZSTD = 2;
  static final int ZSTD_WITH_DICTIONARY = 3;

  private Format() {}

  static long align(long offset) {
    return (offset + ALIGNMENT - 1) & -ALIGNMENT;
  }

  static int frameTableSize(long decodedSize) {
    long frames = (decodedSize + FRAME_SIZE - 1) / FRAME_SIZE;
    return frames > 1 ? (int) frames * Integer.BYTES : 0;
  }

  static ByteBuffer view(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  static boolean isName(String name) {
    return !name.isEmpty() && !name.equals(".") && !name.equals("..") && name.indexOf('/') < 0;
  }

  /** The digest of the header, entries, blobs and names that {@code index} starts with. */
  static byte[] digest(byte[] index, int length) {
    var sha256 = sha256();
    sha256.update(index, 0, DIGEST_OFFSET);
    sha256.update(index, HEADER_SIZE, length - HEADER_SIZE);
    return sha256.digest();
  }

  static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }

  static String hash(byte[] bytes) {
    return HexFormat.of().formatHex(sha256().digest(bytes));
  }
}
