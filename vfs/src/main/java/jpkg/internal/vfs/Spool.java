package jpkg.internal.vfs;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/** Keeps bytes until the outputs are written: in memory up to a budget, then in a nameless file. */
final class Spool implements Closeable {
  private long memoryLeft;
  private @Nullable FileChannel file;

  Spool(long memoryBudget) {
    memoryLeft = memoryBudget;
  }

  /** Claims memory for the caller, if that much is left. */
  synchronized boolean reserve(int length) {
    boolean fits = length <= memoryLeft;
    if (fits) {
      memoryLeft -= length;
    }
    return fits;
  }

  synchronized Content keep(byte[] bytes) throws IOException {
    if (reserve(bytes.length)) {
      return Content.of(bytes);
    }
    if (file == null) {
      file = FileChannel.open(Files.createTempFile("jpkg", ".spool"), READ, WRITE, DELETE_ON_CLOSE);
    }
    var region = new Region(file, file.position(), bytes.length);
    for (var rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
      file.write(rest);
    }
    return region;
  }

  @Override
  public synchronized void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }

  private record Region(FileChannel file, long start, long size) implements Content {
    @Override
    public void writeTo(WritableByteChannel out) throws IOException {
      for (long done = 0; done < size; ) {
        long step = file.transferTo(start + done, size - done, out);
        if (step <= 0) {
          throw new EOFException("a temporary file was cut short");
        }
        done += step;
      }
    }
  }
}
