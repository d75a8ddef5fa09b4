package jpkg.internal.vfs;

import static jpkg.internal.vfs.DamagedBackpackException.require;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Parses everything before the contents. No number is trusted before it has been checked. */
final class Index {
  /** Far more than any real tree needs, and little enough to hold in memory. */
  private static final int MAX_SIZE = 256 << 20;

  record StoredBlob(long offset, long length, long size, int codec, String hash) {}

  record Indexed(BackpackEntry entry, @Nullable StoredBlob blob, @Nullable StoredBlob attachment) {}

  final int version;
  final String digest;
  final int size;
  final List<StoredBlob> blobs = new ArrayList<>();
  final @Nullable StoredBlob dictionary;
  final SortedMap<String, Indexed> items = new TreeMap<>();

  private final byte[] raw;
  private final ByteBuffer bytes;
  private final int entryCount;
  private final int blobsStart;
  private final int namesStart;

  Index(ByteSource source) throws IOException {
    require(source.size() >= Format.HEADER_SIZE, "it is shorter than its header");
    byte[] start = read(source, Format.HEADER_SIZE);
    ByteBuffer header = Format.view(start);
    require(Arrays.equals(start, 0, 8, Format.MAGIC, 0, 8), "it does not start as one");
    version = header.getInt(8);
    require(
        version >= 1 && version <= Format.VERSION,
        "its format version is "
            + u32(header, 8)
            + ", and this jpkg reads up to "
            + Format.VERSION);
    require(u32(header, 28) == source.size(), "its length is not the one in its header");

    long entriesEnd = Format.HEADER_SIZE + u32(header, 12) * Format.ENTRY_SIZE;
    long blobsEnd = entriesEnd + u32(header, 16) * Format.BLOB_SIZE;
    long namesEnd = blobsEnd + u32(header, 20);
    require(namesEnd <= Math.min(source.size(), MAX_SIZE), "its index is too long");
    entryCount = header.getInt(12);
    blobsStart = (int) entriesEnd;
    namesStart = (int) blobsEnd;
    size = (int) namesEnd;
    raw = read(source, size);
    bytes = Format.view(raw);
    digest = hashAt(Format.DIGEST_OFFSET);
    require(
        digest.equals(HexFormat.of().formatHex(Format.digest(raw, size))),
        "its index does not match its digest");

    dictionary = parseBlobs(source.size(), header.getInt(24));
    parseEntries();
  }

  private @Nullable StoredBlob parseBlobs(long totalSize, int dictionaryNumber) throws IOException {
    int lastCodec = dictionaryNumber == Format.NONE ? Format.ZSTD : Format.ZSTD_WITH_DICTIONARY;
    long end = size;
    for (int at = blobsStart; at < namesStart; at += Format.BLOB_SIZE) {
      var blob =
          new StoredBlob(
              u32(bytes, at),
              u32(bytes, at + 4),
              u32(bytes, at + 8),
              bytes.getInt(at + 12),
              hashAt(at + 16));
      require(blob.offset() == Format.align(end), "a blob is out of place");
      require(blob.codec() >= Format.RAW && blob.codec() <= lastCodec, "a codec is unknown");
      require(blob.codec() != Format.RAW || blob.size() == blob.length(), "a blob has two lengths");
      end = blob.offset() + blob.length();
      blobs.add(blob);
    }
    require(end == totalSize, "its blobs do not end where it does");
    if (dictionaryNumber == Format.NONE) {
      return null;
    }
    StoredBlob found = blob(dictionaryNumber);
    require(found.codec() == Format.RAW && found.size() <= MAX_SIZE, "its dictionary is unusable");
    return found;
  }

  private void parseEntries() throws IOException {
    require(entryCount > 0 && mode(0) == Format.FOLDER_MODE, "it has no root folder");
    var paths = new ArrayList<>(List.of(""));
    for (int number = 0; number < entryCount; number++) {
      require(number < paths.size(), "an entry is in no folder");
      String path = paths.get(number);
      int first = bytes.getInt(entryAt(number) + 8);
      int second = bytes.getInt(entryAt(number) + 12);
      Indexed item =
          switch (mode(number)) {
            case Format.FOLDER_MODE -> folder(path, first, second, paths);
            case Format.FILE_MODE -> file(path, false, first, second);
            case Format.EXECUTABLE_MODE -> file(path, true, first, second);
            case Format.LINK_MODE ->
                withoutData(path, BackpackEntry.Kind.LINK, text(first, second));
            default -> throw new DamagedBackpackException("a mode is unknown");
          };
      if (number > 0) {
        items.put(path, item);
      }
    }
  }

  private Indexed folder(String path, int first, int count, List<String> paths) throws IOException {
    require(count == 0 || first == paths.size(), "a folder's children are out of place");
    require(count >= 0 && count <= entryCount - paths.size(), "a folder has too many children");
    String previous = "";
    for (int i = 0; i < count; i++) {
      int at = entryAt(first + i);
      String name = text(bytes.getInt(at), bytes.getChar(at + 4));
      require(Format.isName(name) && previous.compareTo(name) < 0, "a name is bad or unsorted");
      paths.add(path.isEmpty() ? name : path + "/" + name);
      previous = name;
    }
    return withoutData(path, BackpackEntry.Kind.FOLDER, "");
  }

  private Indexed file(String path, boolean executable, int number, int attachmentNumber)
      throws IOException {
    StoredBlob blob = blob(number);
    StoredBlob attachment = attachmentNumber == Format.NONE ? null : blob(attachmentNumber);
    long attached = attachment == null ? 0 : attachment.length();
    var entry =
        new BackpackEntry(
            path, BackpackEntry.Kind.FILE, executable, blob.size(), blob.length(), attached, "");
    return new Indexed(entry, blob, attachment);
  }

  private static Indexed withoutData(String path, BackpackEntry.Kind kind, String linkTarget) {
    return new Indexed(new BackpackEntry(path, kind, false, 0, 0, 0, linkTarget), null, null);
  }

  private StoredBlob blob(int number) throws IOException {
    require(number >= 0 && number < blobs.size(), "a blob is missing");
    return blobs.get(number);
  }

  private String text(int offset, int length) throws IOException {
    require(
        offset >= 0 && length >= 0 && (long) namesStart + offset + length <= size,
        "a name is outside the names");
    return new String(raw, namesStart + offset, length, StandardCharsets.UTF_8);
  }

  private int mode(int number) {
    return bytes.getChar(entryAt(number) + 6);
  }

  private String hashAt(int offset) {
    return HexFormat.of().formatHex(raw, offset, offset + Format.HASH_SIZE);
  }

  private static int entryAt(int number) {
    return Format.HEADER_SIZE + number * Format.ENTRY_SIZE;
  }

  private static long u32(ByteBuffer buffer, int offset) {
    return Integer.toUnsignedLong(buffer.getInt(offset));
  }

  private static byte[] read(ByteSource source, int length) throws IOException {
    byte[] array = new byte[length];
    source.read(0, ByteBuffer.wrap(array));
    return array;
  }
}
