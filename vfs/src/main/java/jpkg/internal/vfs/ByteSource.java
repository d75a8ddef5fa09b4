package jpkg.internal.vfs;

import java.io.IOException;
import java.nio.ByteBuffer;

/** Bytes that can be read from any position. */
public interface ByteSource {
  long size();

  /** Fills what remains of {@code into}. The caller stays within {@link #size}. */
  void read(long position, ByteBuffer into) throws IOException;

  static ByteSource of(byte[] bytes) {
    return new ByteSource() {
      @Override
      public long size() {
        return bytes.length;
      }

      @Override
      public void read(long position, ByteBuffer into) {
        into.put(bytes, (int) position, into.remaining());
      }
    };
  }
}
