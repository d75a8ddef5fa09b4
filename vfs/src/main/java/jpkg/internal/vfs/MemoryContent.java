package jpkg.internal.vfs;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;

final class MemoryContent implements Content {
  /** A channel copies each write into native memory of the same size. */
  private static final int STEP = 1 << 20;

  private final byte[] bytes;

  MemoryContent(byte[] bytes) {
    this.bytes = bytes;
  }

  @Override
  public long size() {
    return bytes.length;
  }

  @Override
  public void writeTo(WritableByteChannel out) throws IOException {
    for (int done = 0; done < bytes.length; ) {
      done += out.write(ByteBuffer.wrap(bytes, done, Math.min(bytes.length - done, STEP)));
    }
  }

  @Override
  public byte[] readAll() {
    return bytes;
  }
}
