package jpkg.internal.format;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.NavigableMap;
import java.util.TreeMap;
import jpkg.internal.vfs.Content;

/** A large file that is read in small parts and copied in long runs. It holds no descriptor. */
public final class BinaryFile {
  /** No table of a real executable comes near this, and a damaged size must not fill the heap. */
  private static final int LARGEST_READ = 64 << 20;

  private final Path path;
  private final long size;
  private final NavigableMap<Long, Byte> patches;

  private BinaryFile(Path path, long size, NavigableMap<Long, Byte> patches) {
    this.path = path;
    this.size = size;
    this.patches = patches;
  }

  public static BinaryFile of(Path path) throws IOException {
    return new BinaryFile(path, Files.size(path), new TreeMap<>());
  }

  /** This file as if one byte were different. */
  public BinaryFile withByte(long offset, byte value) {
    var more = new TreeMap<>(patches);
    more.put(offset, value);
    return new BinaryFile(path, size, more);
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
    for (var patch : patches.subMap(offset, span.end()).entrySet()) {
      bytes.put((int) (patch.getKey() - offset), patch.getValue());
    }
    return new Struct(bytes.array());
  }

  /** The bytes from one offset up to another. */
  public Content between(long from, long to) throws FormatException {
    var span = span(from, to - from);
    var parts = new Sequence();
    long next = from;
    for (var patch : patches.subMap(from, span.end()).entrySet()) {
      parts.add(new Run(next, patch.getKey())).add(new byte[] {patch.getValue()});
      next = patch.getKey() + 1;
    }
    return parts.add(new Run(next, to));
  }

  private FileSystemException shrank() {
    return new FileSystemException(path.toString(), null, "it changed while it was being read");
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
