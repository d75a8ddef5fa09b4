package jpkg.internal.vfs;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Compresses a large content in frames that decode alone, so a reader never needs all of it. */
final class FrameWriter implements WritableByteChannel {
  /** Makes one whole gzip member or zstd frame. */
  interface Compressor {
    byte[] compress(byte[] raw) throws IOException;
  }

  private final Compressor compressor;
  private final Spool spool;
  private final ByteBuffer pending = ByteBuffer.allocate(Format.FRAME_SIZE);
  private final List<Content> frames = new ArrayList<>();

  private FrameWriter(Compressor compressor, Spool spool) {
    this.compressor = compressor;
    this.spool = spool;
  }

  /** The table of where each frame ends, and then the frames. */
  static Content encode(Content content, Compressor compressor, Spool spool) throws IOException {
    var writer = new FrameWriter(compressor, spool);
    content.writeTo(writer);
    writer.close();
    byte[] table = new byte[Format.frameTableSize(content.size())];
    ByteBuffer ends = Format.view(table);
    long end = 0;
    for (Content frame : writer.frames) {
      end += frame.size();
      ends.putInt((int) end);
    }
    return Content.concat(List.of(Content.of(table), Content.concat(writer.frames)));
  }

  @Override
  public int write(ByteBuffer bytes) throws IOException {
    int length = bytes.remaining();
    while (bytes.hasRemaining()) {
      int step = Math.min(bytes.remaining(), pending.remaining());
      pending.put(bytes.slice(bytes.position(), step));
      bytes.position(bytes.position() + step);
      if (!pending.hasRemaining()) {
        endFrame();
      }
    }
    return length;
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public void close() throws IOException {
    if (pending.position() > 0) {
      endFrame();
    }
  }

  private void endFrame() throws IOException {
    frames.add(spool.keep(compressor.compress(Arrays.copyOf(pending.array(), pending.position()))));
    pending.clear();
  }
}
