package jpkg.internal.format;

import java.io.IOException;
import java.nio.channels.FileChannel;

/** An executable that is laid out and ready to be streamed. */
public interface Executable {
  long size();

  /** Writes it into an empty file. */
  void writeTo(FileChannel out) throws IOException;
}
