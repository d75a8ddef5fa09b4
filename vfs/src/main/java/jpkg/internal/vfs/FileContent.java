package jpkg.internal.vfs;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;

/** A file on disk, pinned to the size and time that it had when the walker saw it. */
public record FileContent(Path file, long size, FileTime modified) implements Content {
  public static FileContent of(Path file) throws IOException {
    return of(file, Files.readAttributes(file, BasicFileAttributes.class));
  }

  public static FileContent of(Path file, BasicFileAttributes attributes) {
    return new FileContent(file, attributes.size(), attributes.lastModifiedTime());
  }

  @Override
  public byte[] head(int length) throws IOException {
    try (var in = Files.newInputStream(file)) {
      return in.readNBytes(length);
    }
  }

  @Override
  public void writeTo(WritableByteChannel out) throws IOException {
    long done = 0;
    try (var in = FileChannel.open(file)) {
      for (long step = 1; done < size && step > 0; done += step) {
        step = in.transferTo(done, size - done, out);
      }
    }
    requireUnchanged(done);
  }

  @Override
  public byte[] readAll() throws IOException {
    byte[] bytes = new byte[Math.toIntExact(size)];
    try (var in = Files.newInputStream(file)) {
      requireUnchanged(in.readNBytes(bytes, 0, bytes.length));
    }
    return bytes;
  }

  private void requireUnchanged(long bytesRead) throws IOException {
    FileContent now = of(file);
    if (bytesRead != size || now.size != size || !now.modified.equals(modified)) {
      throw new FileChangedException(file);
    }
  }
}
