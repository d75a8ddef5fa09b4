package jpkg.internal.format;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * What a Linux program or library asks of the system.
 *
 * @param libraries such as {@code libc.so.6}
 * @param versions of their symbols, such as {@code GLIBC_2.28}
 */
public record ElfNeeds(SortedSet<String> libraries, SortedSet<String> versions) {
  private static final long DT_NEEDED = 1;
  private static final long DT_STRTAB = 5;
  private static final long DT_VERNEED = 0x6ffffffe;
  private static final long DT_VERNEEDNUM = 0x6fffffff;
  private static final int WEAK = 2;
  private static final int LONGEST_NAME = 256;

  /** Reads a 64-bit little-endian ELF file, as far as it is whole. */
  public static ElfNeeds of(BinaryFile file) throws IOException {
    var needs = new ElfNeeds(new TreeSet<>(), new TreeSet<>());
    try {
      needs.read(file);
    } catch (FormatException damaged) {
      // Then no system can load it either.
    }
    return needs;
  }

  private void read(BinaryFile file) throws IOException {
    List<ElfSegment> segments = ElfSegment.readAll(file, file.read(0, ElfWriter.HEADER_SIZE));
    var tags = new HashMap<Long, Long>();
    var needed = new ArrayList<Long>();
    for (ElfSegment segment : segments) {
      if (segment.type() == ElfSegment.DYNAMIC) {
        Struct dynamic = file.read(segment.offset(), segment.size());
        for (int i = 0; i < dynamic.size() && dynamic.u32(i) != 0; i += 16) {
          tags.put(dynamic.u32(i), dynamic.u64(i + 8));
          if (dynamic.u32(i) == DT_NEEDED) {
            needed.add(dynamic.u64(i + 8));
          }
        }
      }
    }
    long strings = offsetOf(tags.getOrDefault(DT_STRTAB, 0L), segments);
    for (long name : needed) {
      libraries.add(name(file, strings + name));
    }
    long library = offsetOf(tags.getOrDefault(DT_VERNEED, 0L), segments);
    for (long left = Math.min(tags.getOrDefault(DT_VERNEEDNUM, 0L), needed.size());
        left > 0;
        left--) {
      Struct need = file.read(library, 16);
      long next = library + need.u32(8);
      for (int i = 0; i < need.u16(2); i++) {
        Struct version = file.read(next, 16);
        if ((version.u16(4) & WEAK) == 0) {
          versions.add(name(file, strings + version.u32(8)));
        }
        next += version.u32(12);
      }
      library += need.u32(12);
    }
  }

  private static long offsetOf(long address, List<ElfSegment> segments) {
    for (ElfSegment segment : segments) {
      long within = address - segment.address();
      if (segment.type() == ElfSegment.LOAD && within >= 0 && within < segment.size()) {
        return segment.offset() + within;
      }
    }
    return -1;
  }

  private static String name(BinaryFile file, long offset) throws IOException {
    Struct text = file.read(offset, Math.min(LONGEST_NAME, file.size() - offset));
    return text.name(0, text.size());
  }
}
