package jpkg.internal.pipeline.check;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives every run the same standard input. It is read only as a run takes it, since a terminal or
 * an idle pipe never ends.
 */
final class RecordedInput {
  private static final int CHUNK = 1 << 16;

  private final @Nullable InputStream source;

  /** An empty one marks the end. */
  private final List<byte[]> chunks = Collections.synchronizedList(new ArrayList<>());

  /** With no source, the input stays open and empty. */
  RecordedInput(@Nullable InputStream source) {
    this.source = source;
  }

  void feed(Process process) {
    if (source != null) {
      var feeder = new Thread(() -> replay(process));
      feeder.setDaemon(true);
      feeder.start();
    }
  }

  private void replay(Process process) {
    try (OutputStream pipe = process.getOutputStream()) {
      for (int i = 0; process.isAlive() && chunk(i).length > 0; i++) {
        pipe.write(chunk(i));
        pipe.flush();
      }
    } catch (IOException closed) {
      // The app has read all that it wants.
    }
  }

  private byte[] chunk(int index) throws IOException {
    if (index >= chunks.size()) {
      record(index);
    }
    return chunks.get(index);
  }

  /** An earlier run's feeder may still be waiting in here, and then records for the later one. */
  private synchronized void record(int index) throws IOException {
    if (index >= chunks.size()) {
      byte[] buffer = new byte[CHUNK];
      chunks.add(Arrays.copyOf(buffer, Math.max(0, Objects.requireNonNull(source).read(buffer))));
    }
  }
}
