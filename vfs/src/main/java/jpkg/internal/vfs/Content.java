package jpkg.internal.vfs;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Bytes whose length is known before they are streamed. They can be streamed more than once. */
public interface Content {
  long size();

  /** Writes exactly {@link #size} bytes. */
  void writeTo(WritableByteChannel out) throws IOException;

  default byte[] readAll() throws IOException {
    var bytes = new ByteArrayOutputStream(Math.toIntExact(size()));
    writeTo(Channels.newChannel(bytes));
    return bytes.toByteArray();
  }

  /** Its first bytes, or all if it has no more. */
  default byte[] head(int length) throws IOException {
    return Arrays.copyOf(readAll(), (int) Math.min(length, size()));
  }

  static Content of(byte[] bytes) {
    return new MemoryContent(bytes);
  }

  static Content concat(List<Content> parts) {
    return new JoinedContent(parts);
  }

  /** The file as it is now: streaming fails if it has changed since. */
  static Content of(Path file) throws IOException {
    return FileContent.of(file);
  }
}
