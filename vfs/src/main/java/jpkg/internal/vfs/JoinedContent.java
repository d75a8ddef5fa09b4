package jpkg.internal.vfs;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.List;

/** Contents one after another. Small ones are gathered, so that each costs no system call. */
final class JoinedContent implements Content {
  private static final int BUFFER_SIZE = 256 << 10;

  private final List<Content> parts;
  private final long size;

  JoinedContent(List<Content> parts) {
    this.parts = List.copyOf(parts);
    this.size = parts.stream().mapToLong(Content::size).sum();
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public void writeTo(WritableByteChannel out) throws IOException {
    var buffer = ByteBuffer.allocate((int) Math.min(size, BUFFER_SIZE));
    for (Content part : parts) {
      if (part.size() > buffer.remaining()) {
        drain(buffer, out);
      }
      if (part.size() > buffer.remaining()) {
        part.writeTo(out);
      } else {
        buffer.put(part.readAll());
      }
    }
    drain(buffer, out);
  }

  private static void drain(ByteBuffer buffer, WritableByteChannel out) throws IOException {
    for (buffer.flip(); buffer.hasRemaining(); ) {
      out.write(buffer);
    }
    buffer.clear();
  }
}
