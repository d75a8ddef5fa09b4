package jpkg.internal.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * What a Linux program or library asks of the system.
 *
 * @param libraries such as {@code libc.so.6}
 * @param versions of their symbols, such as {@code GLIBC_2.28}
 */
public record ElfNeeds(SortedSet<String> libraries, SortedSet<String> versions) {
  private static final int SEGMENT_SIZE = 56;
  private static final int PT_LOAD = 1;
  private static final int PT_DYNAMIC = 2;
  private static final long DT_NEEDED = 1;
  private static final long DT_STRTAB = 5;
  private static final long DT_VERNEED = 0x6ffffffe;
  private static final long DT_VERNEEDNUM = 0x6fffffff;
  private static final int WEAK = 2;
  private static final int LONGEST_NAME = 256;

  /** Reads a 64-bit little-endian ELF file. */
  public static ElfNeeds of(BinaryFile file) throws IOException {
    Struct header = file.read(0, 64);
    Struct segments = file.read(header.u64(32), (long) header.u16(56) * SEGMENT_SIZE);
    var tags = new HashMap<Long, Long>();
    var needed = new ArrayList<Long>();
    for (int at = 0; at < segments.size(); at += SEGMENT_SIZE) {
      if (segments.u32(at) == PT_DYNAMIC) {
        Struct dynamic = file.read(segments.u64(at + 8), segments.u64(at + 32));
        for (int i = 0; i < dynamic.size() && dynamic.u32(i) != 0; i += 16) {
          tags.put(dynamic.u32(i), dynamic.u64(i + 8));
          if (dynamic.u32(i) == DT_NEEDED) {
            needed.add(dynamic.u64(i + 8));
          }
        }
      }
    }
    var needs = new ElfNeeds(new TreeSet<>(), new TreeSet<>());
    long strings = offsetOf(tags.getOrDefault(DT_STRTAB, 0L), segments);
    for (long name : needed) {
      needs.libraries.add(name(file, strings + name));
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
          needs.versions.add(name(file, strings + version.u32(8)));
        }
        next += version.u32(12);
      }
      library += need.u32(12);
    }
    return needs;
  }

  private static long offsetOf(long address, Struct segments) throws FormatException {
    for (int at = 0; at < segments.size(); at += SEGMENT_SIZE) {
      long within = address - segments.u64(at + 16);
      if (segments.u32(at) == PT_LOAD && within >= 0 && within < segments.u64(at + 32)) {
        return segments.u64(at + 8) + within;
      }
    }
    return -1;
  }

  private static String name(BinaryFile file, long offset) throws IOException {
    byte[] bytes = file.read(offset, Math.min(LONGEST_NAME, file.size() - offset)).toBytes();
    return new String(bytes, ISO_8859_1).split("\0", 2)[0];
  }
}
