package jpkg.internal.format;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import jpkg.internal.vfs.Content;

/** A large file that is read in small parts and copied in long runs. It holds no descriptor. */
public final class BinaryFile {
  /** No table of a real executable comes near this, and a damaged size must not fill the heap. */
  private static final int LARGEST_READ = 64 << 20;

  private final Path path;
  private final long size;
  private final NavigableMap<Long, byte[]> patches;
  private final Span unused;

  private BinaryFile(Path path, long size, NavigableMap<Long, byte[]> patches, Span unused) {
    this.path = path;
    this.size = size;
    this.patches = patches;
    this.unused = unused;
  }

  public static BinaryFile of(Path path) throws IOException {
    return new BinaryFile(path, Files.size(path), new TreeMap<>(), new Span(0, 0));
  }

  /** This file as if some bytes were different. They must lie apart from earlier changes. */
  public BinaryFile with(long offset, byte... bytes) {
    var more = new TreeMap<>(patches);
    more.put(offset, bytes);
    return new BinaryFile(path, size, more, unused);
  }

  /** This file with a run of constants that nothing reads. It is zeros, unless it is cut out. */
  public BinaryFile withUnused(Span run) {
    var zeroed = with(run.offset(), new byte[Math.toIntExact(run.size())]);
    return new BinaryFile(path, size, zeroed.patches, run);
  }

  Span unused() {
    return unused;
  }

  public Path path() {
    return path;
  }

  public long size() {
    return size;
  }

  /** The span, if the file holds all of it. */
  public Span span(long offset, long length) throws FormatException {
    if (offset < 0 || length < 0 || length > size - offset) {
      throw new FormatException("it is cut short, or points past its own end");
    }
    return new Span(offset, length);
  }

  public Struct read(long offset, long length) throws IOException {
    var span = span(offset, length);
    if (length > LARGEST_READ) {
      throw new FormatException("one of its records is impossibly large");
    }
    var bytes = ByteBuffer.allocate((int) length);
    try (var in = FileChannel.open(path)) {
      while (bytes.hasRemaining()) {
        if (in.read(bytes, offset + bytes.position()) < 0) {
          throw shrank();
        }
      }
    }
    for (var patch : patchesWithin(span)) {
      bytes.put((int) (patch.offset() - offset), patch.bytes(), 0, (int) patch.size());
    }
    return new Struct(bytes.array());
  }

  /** The bytes from one offset up to another. */
  public Content between(long from, long to) throws FormatException {
    var span = span(from, to - from);
    var parts = new Sequence();
    long next = from;
    for (var patch : patchesWithin(span)) {
      parts.add(new Run(next, patch.offset())).add(patch);
      next = patch.offset() + patch.size();
    }
    return parts.add(new Run(next, to));
  }

  private List<ChangedBytes> patchesWithin(Span span) {
    var within = new ArrayList<ChangedBytes>();
    for (var patch : patches.headMap(span.end()).entrySet()) {
      long from = Math.max(patch.getKey(), span.offset());
      long to = Math.min(patch.getKey() + patch.getValue().length, span.end());
      if (from < to) {
        var bytes = ByteBuffer.wrap(patch.getValue());
        within.add(
            new ChangedBytes(from, bytes.slice((int) (from - patch.getKey()), (int) (to - from))));
      }
    }
    return within;
  }

  private FileSystemException shrank() {
    return new FileSystemException(path.toString(), null, "it changed while it was being read");
  }

  private record ChangedBytes(long offset, ByteBuffer bytes) implements Content {
    @Override
    public long size() {
      return bytes.capacity();
    }

    @Override
    public void writeTo(WritableByteChannel out) throws IOException {
      for (var left = bytes.duplicate(); left.hasRemaining(); ) {
        out.write(left);
      }
    }
  }

  private final class Run implements Content {
    private final long from;
    private final long to;

    Run(long from, long to) {
      this.from = from;
      this.to = to;
    }

    @Override
    public long size() {
      return to - from;
    }

    @Override
    public void writeTo(WritableByteChannel out) throws IOException {
      try (var in = FileChannel.open(path)) {
        for (long at = from; at < to; ) {
          long step =
              out instanceof Tap tap ? tap.take(in, at, to - at) : in.transferTo(at, to - at, out);
          if (step <= 0) {
            throw shrank();
          }
          at += step;
        }
      }
    }
  }
}
