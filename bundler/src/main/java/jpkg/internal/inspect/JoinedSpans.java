package jpkg.internal.inspect;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.List;
import jpkg.internal.format.Span;
import jpkg.internal.vfs.ByteSource;

/** Runs of a file, read as if they were one. */
record JoinedSpans(FileChannel file, List<Span> spans) implements ByteSource {
  @Override
  public long size() {
    return spans.stream().mapToLong(Span::size).sum();
  }

  @Override
  public void read(long position, ByteBuffer into) throws IOException {
    long within = position;
    for (var span : spans) {
      while (into.hasRemaining() && within < span.size()) {
        int wanted = (int) Math.min(into.remaining(), span.size() - within);
        int count = file.read(into.slice(into.position(), wanted), span.offset() + within);
        if (count < 0) {
          throw new EOFException("it changed while it was being read");
        }
        into.position(into.position() + count);
        within += count;
      }
      within -= span.size();
    }
  }
}
