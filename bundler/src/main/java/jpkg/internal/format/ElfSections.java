package jpkg.internal.format;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The section headers of an ELF file, for what it loads. No loader reads them, but tools that find
 * a program's libraries do, and {@code strip} keeps only what they describe.
 */
final class ElfSections {
  private static final int TABLE_OFFSET = 40;
  private static final int ROW_SIZE = 58;
  private static final int TABLE_LENGTH = 60;
  private static final int NAMES_INDEX = 62;

  private static final int SIZE = 64;
  private static final int DATA = 1;
  private static final int STRINGS = 3;
  private static final int LOADED = 2;

  /** A view of one row. */
  record Row(Struct fields) {
    long type() throws FormatException {
      return fields.u32(4);
    }

    boolean isLoaded() throws FormatException {
      return (fields.u32(8) & LOADED) != 0;
    }

    Span inMemory() throws FormatException {
      return new Span(fields.u64(16), fields.u64(32));
    }

    void place(long address, long offset) throws FormatException {
      fields.setU64(16, address);
      fields.setU64(24, offset);
    }

    void cover(long from, long to) throws FormatException {
      fields.setU64(16, from);
      fields.setU64(32, to - from);
    }
  }

  private final List<Row> rows = new ArrayList<>();
  private final StructWriter names = new StructWriter().u8(0);

  /** Symbols name their sections by number, so every loaded section keeps its own. */
  ElfSections(BinaryFile file, Struct header) throws IOException {
    var table = file.read(header.u64(TABLE_OFFSET), (long) header.u16(TABLE_LENGTH) * SIZE);
    if (table.size() == 0) {
      return;
    }
    var namesRow = table.part((long) header.u16(NAMES_INDEX) * SIZE, SIZE);
    var oldNames = file.read(namesRow.u64(24), namesRow.u64(32));
    for (int i = 0; i < table.size() / SIZE; i++) {
      var row = new Row(table.part((long) i * SIZE, SIZE));
      if (row.isLoaded()) {
        while (rows.size() < i) {
          rows.add(new Row(new Struct(new byte[SIZE])));
        }
        add(oldNames.text(row.fields().u32(0)), row);
      }
    }
  }

  List<Row> loaded() throws FormatException {
    var loaded = new ArrayList<Row>();
    for (var row : rows) {
      if (row.isLoaded()) {
        loaded.add(row);
      }
    }
    return loaded;
  }

  /** Splits the section that holds these addresses into the parts before and after them. */
  void cutOut(Span hole) throws FormatException {
    for (var row : loaded()) {
      var whole = row.inMemory();
      if (whole.contains(hole.offset())) {
        var rest = new Row(new Struct(row.fields().toBytes()));
        row.cover(whole.offset(), hole.offset());
        rest.cover(hole.end(), Math.max(hole.end(), whole.end()));
        add(".rodata1", rest);
      }
    }
  }

  /** Adds a section of constants, which the caller places. */
  Row addConstants(String name, int alignment) throws FormatException {
    return add(name, row(DATA, LOADED, alignment));
  }

  /** Ends the table with the section of names, and returns those. They will lie at the offset. */
  byte[] finish(long namesOffset) throws FormatException {
    var row = add(".shstrtab", row(STRINGS, 0, 1));
    row.cover(0, names.size());
    row.place(0, namesOffset);
    return names.toBytes();
  }

  long tableSize() {
    return (long) rows.size() * SIZE;
  }

  /** The table's bytes. The header is made to point at them. */
  byte[] table(Struct header, long offset) throws FormatException {
    header.setU64(TABLE_OFFSET, offset);
    header.setU16(ROW_SIZE, SIZE);
    header.setU16(TABLE_LENGTH, rows.size());
    header.setU16(NAMES_INDEX, rows.size() - 1);
    var table = new StructWriter();
    for (var row : rows) {
      table.bytes(row.fields().toBytes());
    }
    return table.toBytes();
  }

  static void removeFrom(Struct header) throws FormatException {
    header.setU64(TABLE_OFFSET, 0);
    header.setU16(TABLE_LENGTH, 0);
    header.setU16(NAMES_INDEX, 0);
  }

  private Row add(String name, Row row) throws FormatException {
    row.fields().setU32(0, names.size());
    names.bytes(name.getBytes(US_ASCII)).u8(0);
    rows.add(row);
    return row;
  }

  private static Row row(int type, int flags, int alignment) {
    var fields = new StructWriter().u32(0).u32(type).u64(flags).zeros(32).u64(alignment).u64(0);
    return new Row(new Struct(fields.toBytes()));
  }
}
