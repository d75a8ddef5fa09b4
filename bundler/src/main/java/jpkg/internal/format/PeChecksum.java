package jpkg.internal.format;

import java.io.IOException;
import java.nio.channels.FileChannel;
import jpkg.internal.vfs.Content;

/**
 * Streams a PE image whose checksum field is zero, and then fills the field in.
 *
 * @param field the field's file offset
 */
record PeChecksum(Content image, long field) implements Executable {
  @Override
  public long size() {
    return image.size();
  }

  @Override
  public void writeTo(FileChannel out) throws IOException {
    var words = new WordSum();
    Tap.copy(image, out, words);
    long sum = words.sum;
    while (sum > 0xFFFF) {
      sum = (sum & 0xFFFF) + (sum >>> 16);
    }
    Content.of(new StructWriter().u32(sum + size()).toBytes()).writeTo(out.position(field));
    out.position(size());
  }

  private static final class WordSum implements Tap.Observer {
    long sum;

    @Override
    public void see(byte[] block, int length) {
      long total = length % 2 == 0 ? 0 : block[length - 1] & 0xFF;
      for (int i = 0; i + 1 < length; i += 2) {
        total += (block[i] & 0xFF) | (block[i + 1] & 0xFF) << 8;
      }
      sum += total;
    }
  }
}
