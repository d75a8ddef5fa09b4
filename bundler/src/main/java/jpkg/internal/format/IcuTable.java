package jpkg.internal.format;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static jpkg.internal.format.StructWriter.roundUp;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * ICU's data, as a program holds it in any format: a sorted table of names and offsets, and then
 * the items. Nothing states the size of the last item, so that one always stays where it is.
 */
public final class IcuTable {
  private static final int ROW_SIZE = 8;
  private static final int ALIGNMENT = 16;

  /** Offsets count from here. */
  private final long start;

  private final String prefix;
  private final SortedMap<String, Struct> items = new TreeMap<>();
  private final String lastName;
  private final int lastOffset;

  /** Reads the data whose header is at this offset. */
  public IcuTable(BinaryFile file, long header) throws IOException {
    start = header + file.read(header, 2).u16(0);
    long count = file.read(start, 4).u32(0);
    long lastRow = 4 + (count - 1) * ROW_SIZE;
    var data = file.read(start, file.read(start + lastRow, ROW_SIZE).u32(4));
    lastOffset = data.size();
    var last = data.text(data.u32(lastRow));
    prefix = last.substring(0, last.indexOf('/') + 1);
    lastName = last.substring(prefix.length());
    for (long row = 4; row < lastRow; row += ROW_SIZE) {
      long offset = data.u32(row + 4);
      items.put(
          data.text(data.u32(row) + prefix.length()),
          data.part(offset, data.u32(row + ROW_SIZE + 4) - offset));
    }
  }

  /** All but the last, by names such as {@code coll/de.res}. */
  public SortedMap<String, Struct> items() {
    return Collections.unmodifiableSortedMap(items);
  }

  /** The bytes that become unused if these items take the place of {@link #items}. */
  public Span freedBy(SortedMap<String, Struct> kept) throws FormatException {
    long size = itemsOffset(kept);
    for (var item : kept.values()) {
      size += roundUp(item.size(), ALIGNMENT);
    }
    if (size > lastOffset) {
      throw new FormatException("its locale data is not laid out as ICU's tools do it");
    }
    return new Span(start + size, lastOffset - size);
  }

  /** The file, with these items in the place of {@link #items}. */
  public BinaryFile replaceIn(BinaryFile file, SortedMap<String, Struct> kept)
      throws FormatException {
    var freed = freedBy(kept);
    var data = ByteBuffer.allocate((int) (freed.offset() - start)).order(ByteOrder.LITTLE_ENDIAN);
    var names = data.duplicate().position(namesOffset(kept));
    int offset = itemsOffset(kept);
    data.putInt(kept.size() + 1);
    for (var item : kept.entrySet()) {
      data.putInt(names.position()).putInt(offset).put(offset, item.getValue().toBytes());
      names.put(stored(item.getKey()));
      offset += (int) roundUp(item.getValue().size(), ALIGNMENT);
    }
    data.putInt(names.position()).putInt(lastOffset);
    names.put(stored(lastName));
    return file.with(start, data.array()).withUnused(freed);
  }

  private static int namesOffset(SortedMap<String, Struct> kept) {
    return 4 + (kept.size() + 1) * ROW_SIZE;
  }

  private int itemsOffset(SortedMap<String, Struct> kept) {
    int end = namesOffset(kept) + stored(lastName).length;
    for (var name : kept.keySet()) {
      end += stored(name).length;
    }
    return (int) roundUp(end, ALIGNMENT);
  }

  private byte[] stored(String name) {
    return (prefix + name + '\0').getBytes(US_ASCII);
  }
}
