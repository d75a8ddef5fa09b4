package jpkg.internal.format;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;

/** The records of a macOS signature. Unlike the rest of a Mach-O file, they are big-endian. */
final class Blobs {
  static final int HEADER_SIZE = 8;

  private Blobs() {}

  static byte[] of(int magic, byte[] content) {
    int size = HEADER_SIZE + content.length;
    return ByteBuffer.allocate(size).putInt(magic).putInt(size).put(content).array();
  }

  /** A blob of blobs, each under a number. */
  static byte[] table(int magic, SortedMap<Integer, byte[]> blobs) {
    int indexSize = 4 + 8 * blobs.size();
    int total = indexSize + blobs.values().stream().mapToInt(blob -> blob.length).sum();
    var content = ByteBuffer.allocate(total).putInt(blobs.size());
    int offset = HEADER_SIZE + indexSize;
    for (Map.Entry<Integer, byte[]> blob : blobs.entrySet()) {
      content.putInt(blob.getKey()).putInt(offset);
      offset += blob.getValue().length;
    }
    blobs.values().forEach(content::put);
    return of(magic, content.array());
  }

  /** The reverse of {@link #table}. */
  static Map<Integer, Struct> inTable(Struct table) throws FormatException {
    var blobs = new HashMap<Integer, Struct>();
    for (long i = 0; i < table.u32BigEndian(HEADER_SIZE); i++) {
      long row = HEADER_SIZE + 4 + 8 * i;
      long offset = table.u32BigEndian(row + 4);
      blobs.put((int) table.u32BigEndian(row), table.part(offset, table.u32BigEndian(offset + 4)));
    }
    return blobs;
  }
}
