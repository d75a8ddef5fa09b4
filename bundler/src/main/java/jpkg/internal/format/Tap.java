package jpkg.internal.format;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import jpkg.internal.vfs.Content;

/** Shows content to an observer on its way out, for checksums that need no second pass. */
final class Tap implements WritableByteChannel {
  static final int BLOCK_SIZE = 256 << 10;

  /** Sees the content in order. Every block but the last is full. */
  interface Observer {
    void see(byte[] block, int length);
  }

  private final ByteBuffer block = ByteBuffer.allocate(BLOCK_SIZE);
  private final WritableByteChannel out;
  private final Observer observer;

  private Tap(WritableByteChannel out, Observer observer) {
    this.out = out;
    this.observer = observer;
  }

  static void copy(Content content, WritableByteChannel out, Observer observer) throws IOException {
    var tap = new Tap(out, observer);
    content.writeTo(tap);
    tap.flush();
  }

  @Override
  public int write(ByteBuffer bytes) throws IOException {
    int count = bytes.remaining();
    while (bytes.hasRemaining()) {
      int step = Math.min(bytes.remaining(), block.remaining());
      bytes.get(block.array(), block.position(), step);
      advance(step);
    }
    return count;
  }

  /** As {@code transferTo} does, which would move only 8 KiB at a time into this channel. */
  int take(FileChannel in, long position, long most) throws IOException {
    int count =
        in.read(block.slice(block.position(), (int) Math.min(most, block.remaining())), position);
    advance(Math.max(0, count));
    return count;
  }

  private void advance(int count) throws IOException {
    if (!block.position(block.position() + count).hasRemaining()) {
      flush();
    }
  }

  private void flush() throws IOException {
    observer.see(block.array(), block.position());
    for (block.flip(); block.hasRemaining(); ) {
      out.write(block);
    }
    block.clear();
  }

  @Override
  public boolean isOpen() {
    return out.isOpen();
  }

  @Override
  public void close() {}
}
