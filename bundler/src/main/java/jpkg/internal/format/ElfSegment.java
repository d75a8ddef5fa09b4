package jpkg.internal.format;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A row of an ELF file's program header table. */
record ElfSegment(
    long type, long flags, long offset, long address, long size, long memorySize, long alignment) {
  static final int SIZE = 56;
  static final int TABLE_OFFSET = 32;
  static final int TABLE_LENGTH = 56;

  static final int LOAD = 1;
  static final int DYNAMIC = 2;
  static final int INTERPRETER = 3;
  static final int NOTE = 4;
  static final int TABLE = 6;

  private static final int READABLE = 4;

  static List<ElfSegment> readAll(BinaryFile file, Struct header) throws IOException {
    var table = file.read(header.u64(TABLE_OFFSET), (long) header.u16(TABLE_LENGTH) * SIZE);
    var segments = new ArrayList<ElfSegment>();
    for (int at = 0; at < table.size(); at += SIZE) {
      var row = table.part(at, SIZE);
      segments.add(
          new ElfSegment(
              row.u32(0),
              row.u32(4),
              row.u64(8),
              row.u64(16),
              row.u64(32),
              row.u64(40),
              row.u64(48)));
    }
    return segments;
  }

  static ElfSegment readOnly(int type, long offset, long address, long size, int alignment) {
    return new ElfSegment(type, READABLE, offset, address, size, size, alignment);
  }

  Span inFile() {
    return new Span(offset, size);
  }

  Span inMemory() {
    return new Span(address, memorySize);
  }

  ElfSegment at(long newOffset, long newAddress) {
    return new ElfSegment(type, flags, newOffset, newAddress, size, memorySize, alignment);
  }

  ElfSegment before(long end) {
    return new ElfSegment(type, flags, offset, address, end - address, end - address, alignment);
  }

  ElfSegment from(long start) {
    long cut = start - address;
    return new ElfSegment(
        type, flags, offset + cut, start, size - cut, memorySize - cut, alignment);
  }

  void writeTo(StructWriter table) {
    table.u32(type).u32(flags).u64(offset).u64(address).u64(address);
    table.u64(size).u64(memorySize).u64(alignment);
  }
}
