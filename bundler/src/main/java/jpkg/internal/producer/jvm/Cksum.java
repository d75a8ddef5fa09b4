package jpkg.internal.producer.jvm;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.util.zip.CRC32;
import jpkg.internal.vfs.Content;

/** The CRC that POSIX's {@code cksum} prints, which is the one checksum that every system has. */
final class Cksum extends OutputStream {
  private final CRC32 crc = new CRC32();
  private long size;

  private Cksum() {}

  /**
   * It has zip's polynomial with the bits in the other order, and starts from zero. Four bytes of
   * ones take zip's CRC there, so the JDK's fast one can do the work.
   */
  static long of(Content content) throws IOException {
    var sum = new Cksum();
    sum.crc.update(new byte[] {-1, -1, -1, -1});
    content.writeTo(Channels.newChannel(sum));
    for (long length = sum.size; length > 0; length >>= 8) {
      sum.write((int) length);
    }
    return Integer.toUnsignedLong(Integer.reverse((int) sum.crc.getValue()));
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    byte[] mirrored = new byte[length];
    for (int i = 0; i < length; i++) {
      mirrored[i] = (byte) (Integer.reverse(bytes[offset + i]) >>> 24);
    }
    crc.update(mirrored);
    size += length;
  }
}
