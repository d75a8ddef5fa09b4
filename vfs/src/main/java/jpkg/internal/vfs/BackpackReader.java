package jpkg.internal.vfs;

import static jpkg.internal.vfs.DamagedBackpackException.require;

import com.github.luben.zstd.ZstdIOException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import jpkg.internal.vfs.Index.StoredBlob;

/** Reads a backpack. It hands out no byte that it has not checked against the digest. */
public final class BackpackReader {
  private static final int BUFFER_SIZE = 64 << 10;

  private final ByteSource source;
  private final Index index;

  private BackpackReader(ByteSource source, Index index) {
    this.source = source;
    this.index = index;
  }

  /** Reads and checks the index alone. */
  public static BackpackReader open(ByteSource source) throws IOException {
    return new BackpackReader(source, new Index(source));
  }

  /** The decoded bytes of a file. Links are not followed. */
  public InputStream open(String path) throws IOException {
    return decode(blobAt(path));
  }

  public String digest() {
    return index.digest;
  }

  /** Everything but the root, sorted by path. */
  public List<BackpackEntry> entries() {
    return index.items.values().stream().map(Index.Indexed::entry).toList();
  }

  public Optional<BackpackEntry> find(String path) {
    return Optional.ofNullable(index.items.get(path)).map(Index.Indexed::entry);
  }

  public byte[] read(String path) throws IOException {
    return readAll(blobAt(path));
  }

  public Optional<byte[]> readAttachment(String path) throws IOException {
    Index.Indexed item = index.items.get(path);
    return item == null || item.attachment() == null
        ? Optional.empty()
        : Optional.of(readAll(item.attachment()));
  }

  /** Checks every byte after the index, the gaps included. */
  public void verify() throws IOException {
    long end = index.size;
    for (StoredBlob blob : index.blobs) {
      byte[] gap = new Range(end, blob.offset()).readNBytes((int) (blob.offset() - end));
      require(Arrays.equals(gap, new byte[gap.length]), "a gap between files is not empty");
      checkHash(blob);
      end = blob.offset() + blob.length();
    }
  }

  private StoredBlob blobAt(String path) throws IOException {
    Index.Indexed item = index.items.get(path);
    if (item == null || item.blob() == null) {
      throw new NoSuchFileException(path);
    }
    return item.blob();
  }

  private byte[] readAll(StoredBlob blob) throws IOException {
    try (InputStream in = decode(blob)) {
      byte[] bytes = in.readNBytes((int) Math.min(blob.size(), Integer.MAX_VALUE));
      if (bytes.length != blob.size() || in.read() >= 0) {
        throw new DamagedBackpackException(nameOf(blob) + " is not as long as the index says");
      }
      return bytes;
    } catch (ZipException | ZstdIOException | EOFException e) {
      throw new DamagedBackpackException(nameOf(blob) + " can't be decoded: " + e.getMessage());
    }
  }

  private InputStream decode(StoredBlob blob) throws IOException {
    checkHash(blob);
    if (blob.codec() == Format.RAW) {
      return stored(blob);
    }
    // Both decoders read on from one frame to the next, so they need no table.
    long table = index.version < Format.FIRST_WITH_FRAMES ? 0 : Format.frameTableSize(blob.size());
    require(table <= blob.length(), "a table of frames is cut short");
    InputStream stored = new Range(blob.offset() + table, blob.offset() + blob.length());
    if (blob.codec() == Format.GZIP) {
      return new GZIPInputStream(stored, BUFFER_SIZE);
    }
    return blob.codec() == Format.ZSTD || index.dictionary == null
        ? new ZstdInputStreamNoFinalizer(stored)
        : new ZstdInputStreamNoFinalizer(stored).setDict(readAll(index.dictionary));
  }

  private void checkHash(StoredBlob blob) throws IOException {
    var sha256 = Format.sha256();
    InputStream in = stored(blob);
    byte[] buffer = new byte[(int) Math.min(blob.length(), BUFFER_SIZE)];
    for (int count = in.read(buffer); count > 0; count = in.read(buffer)) {
      sha256.update(buffer, 0, count);
    }
    if (!HexFormat.of().formatHex(sha256.digest()).equals(blob.hash())) {
      throw new DamagedBackpackException(nameOf(blob) + " does not match its hash");
    }
  }

  private String nameOf(StoredBlob blob) {
    for (Index.Indexed item : index.items.values()) {
      if (blob.equals(item.blob())) {
        return item.entry().path();
      }
      if (blob.equals(item.attachment())) {
        return "the data attached to " + item.entry().path();
      }
    }
    return "its dictionary";
  }

  private InputStream stored(StoredBlob blob) {
    return new Range(blob.offset(), blob.offset() + blob.length());
  }

  private final class Range extends InputStream {
    private long position;
    private final long end;

    Range(long start, long end) {
      this.position = start;
      this.end = end;
    }

    /** By this, the gzip decoder knows that another frame follows. */
    @Override
    public int available() {
      return (int) Math.min(end - position, Integer.MAX_VALUE);
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      int count = (int) Math.min(length, end - position);
      if (count == 0) {
        return length == 0 ? 0 : -1;
      }
      source.read(position, ByteBuffer.wrap(into, offset, count));
      position += count;
      return count;
    }
  }
}
