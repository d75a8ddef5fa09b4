package jpkg.internal.format;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The start of a PE file, up to the end of its section table.
 *
 * @param optional a view of the optional header within {@code bytes}
 */
record PeHeaders(Struct bytes, long optionalStart, Struct optional, List<Section> sections) {
  static final int INITIALIZED_DATA_SIZE = 8;
  static final int SECTION_ALIGNMENT = 32;
  static final int FILE_ALIGNMENT = 36;
  static final int IMAGE_SIZE = 56;
  static final int HEADERS_SIZE = 60;
  static final int CHECKSUM = 64;
  static final int SUBSYSTEM = 68;
  static final int RESOURCES = 128;
  static final int CERTIFICATES = 144;
  static final int RELOCATIONS = 152;
  static final int DEBUG = 160;

  private static final int SIGNATURE = 0x4550;
  private static final int PE32_PLUS = 0x20B;
  private static final int COFF_SIZE = 24;
  private static final int SECTION_SIZE = 40;
  private static final int SECTION_COUNT = 6;
  private static final int OPTIONAL_SIZE = 20;

  /** A view of one row of the section table. */
  record Section(Struct fields) {
    String name() throws FormatException {
      return fields.name(0, 8);
    }

    long memorySize() throws FormatException {
      return fields.u32(8);
    }

    long address() throws FormatException {
      return fields.u32(12);
    }

    long fileSize() throws FormatException {
      return fields.u32(16);
    }

    long offset() throws FormatException {
      return fields.u32(20);
    }

    void resize(long memorySize, long fileSize) throws FormatException {
      fields.setU32(8, memorySize);
      fields.setU32(16, fileSize);
    }

    void move(long address, long offset) throws FormatException {
      fields.setU32(12, address);
      fields.setU32(20, offset);
    }
  }

  /** The number of its CPU. A 32-bit file has one too. */
  static int machine(BinaryFile file) throws IOException {
    return file.read(coffStart(file) + 4, 2).u16(0);
  }

  private static long coffStart(BinaryFile file) throws IOException {
    long start = file.read(60, 4).u32(0);
    if (file.read(start, 4).u32(0) != SIGNATURE) {
      throw new FormatException("it is not a Windows program");
    }
    return start;
  }

  static PeHeaders read(BinaryFile file) throws IOException {
    long coffStart = coffStart(file);
    var coff = file.read(coffStart, COFF_SIZE + 2);
    if (coff.u16(COFF_SIZE) != PE32_PLUS) {
      throw new FormatException("it is not a 64-bit Windows program");
    }
    long optionalStart = coffStart + COFF_SIZE;
    long tableSize = (long) coff.u16(SECTION_COUNT) * SECTION_SIZE;
    int optionalSize = coff.u16(OPTIONAL_SIZE);
    return of(file.read(0, optionalStart + optionalSize + tableSize), optionalStart, optionalSize);
  }

  private static PeHeaders of(Struct bytes, long optionalStart, int optionalSize)
      throws FormatException {
    var sections = new ArrayList<Section>();
    for (long at = optionalStart + optionalSize; at < bytes.size(); at += SECTION_SIZE) {
      sections.add(new Section(bytes.part(at, SECTION_SIZE)));
    }
    return new PeHeaders(bytes, optionalStart, bytes.part(optionalStart, optionalSize), sections);
  }

  boolean hasRoomForSection() throws FormatException {
    return bytes.size() + SECTION_SIZE <= optional.u32(HEADERS_SIZE);
  }

  /** A copy in which one row of the section table stands twice. */
  PeHeaders withSectionRepeated(int index) throws FormatException {
    long row = optionalStart + optional.size() + (long) index * SECTION_SIZE;
    var longer = new StructWriter().bytes(bytes.part(0, row + SECTION_SIZE).toBytes());
    var copy = new Struct(longer.bytes(bytes.from(row).toBytes()).toBytes());
    copy.setU16(optionalStart - COFF_SIZE + SECTION_COUNT, sections.size() + 1);
    return of(copy, optionalStart, optional.size());
  }

  /** Adds to a field of the optional header. */
  void grow(int field, long amount) throws FormatException {
    optional.setU32(field, optional.u32(field) + amount);
  }

  /** The file offset of a run of bytes in memory. */
  long offsetOf(long address, long size) throws FormatException {
    for (var section : sections) {
      long within = address - section.address();
      if (within >= 0 && within + size <= section.fileSize()) {
        return section.offset() + within;
      }
    }
    throw new FormatException("one of its resources lies outside every section");
  }
}
