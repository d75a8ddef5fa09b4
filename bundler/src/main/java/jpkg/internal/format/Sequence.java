package jpkg.internal.format;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.List;
import jpkg.internal.vfs.Content;

/** Contents one after another. Each is handed the channel itself, so files copy in the kernel. */
final class Sequence implements Content, Executable {
  private final List<Content> parts = new ArrayList<>();
  private long size;

  Sequence add(Content part) {
    parts.add(part);
    size += part.size();
    return this;
  }

  Sequence add(byte[] bytes) {
    return add(Content.of(bytes));
  }

  Sequence padTo(long offset) throws FormatException {
    if (offset < size) {
      throw new FormatException("its parts overlap");
    }
    return add(new Zeros(offset - size));
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public void writeTo(WritableByteChannel out) throws IOException {
    for (var part : parts) {
      part.writeTo(out);
    }
  }

  @Override
  public void writeTo(FileChannel out) throws IOException {
    writeTo((WritableByteChannel) out);
  }

  private record Zeros(long size) implements Content {
    @Override
    public void writeTo(WritableByteChannel out) throws IOException {
      var zeros = new byte[(int) Math.min(size, 1 << 16)];
      for (long left = size; left > 0; ) {
        left -= out.write(ByteBuffer.wrap(zeros, 0, (int) Math.min(left, zeros.length)));
      }
    }
  }
}
