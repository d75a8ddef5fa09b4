package jpkg.internal.pipeline.check;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file to which a run appends, and that is read meanwhile. */
final class GrowingFile {
  private final Path path;
  private long read;

  /** Makes it, empty. */
  GrowingFile(Path path) throws IOException {
    this.path = Files.write(path, new byte[0]);
  }

  Path path() {
    return path;
  }

  void copyNewBytesTo(OutputStream sink) {
    try (FileChannel file = FileChannel.open(path)) {
      read += file.transferTo(read, file.size() - read, Channels.newChannel(sink));
      sink.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
