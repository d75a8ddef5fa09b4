package jpkg.internal.format;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What lies behind the program header table and must make way for a longer one: the name of the
 * interpreter, notes, and the dynamic linker's first table. Only headers point at these.
 *
 * <p>The name only moves to the new table's end, since {@code detect-libc}, by which packages
 * choose between glibc and musl, looks for it in a program's first 2,048 bytes.
 *
 * @param inMemory the addresses of the sections that move
 * @param interpreter the segment of the name, which is empty if there is none
 * @param tableEnd the address behind the new table
 */
record ElfHead(Span inMemory, ElfSegment interpreter, long tableEnd) {
  private static final ElfSegment NO_INTERPRETER =
      ElfSegment.readOnly(ElfSegment.INTERPRETER, 0, 0, 0, 1);

  static final ElfHead EMPTY = new ElfHead(new Span(0, 0), NO_INTERPRETER, 0);

  /** Strings, hashes, notes, symbols, and GNU's hashes and versions. */
  private static final Set<Long> MOVABLE_SECTIONS =
      Set.of(3L, 5L, 7L, 11L, 0x6FFFFFF6L, 0x6FFFFFFDL, 0x6FFFFFFEL, 0x6FFFFFFFL);

  /** The entries of the dynamic section that hold the addresses of those. */
  private static final Set<Long> POINTERS =
      Set.of(4L, 5L, 6L, 0x6FFFFEF5L, 0x6FFFFFF0L, 0x6FFFFFFCL, 0x6FFFFFFEL);

  private static final int DYNAMIC_ENTRY_SIZE = 16;

  /** The sections in the way of the new table and the name, unless one of them can't move. */
  static Optional<ElfHead> below(long tableEnd, List<ElfSegment> segments, ElfSections sections)
      throws FormatException {
    var interpreter =
        segments.stream()
            .filter(segment -> segment.type() == ElfSegment.INTERPRETER)
            .findFirst()
            .orElse(NO_INTERPRETER);
    long start = Long.MAX_VALUE;
    long end = tableEnd + interpreter.size();
    for (var section : sections.loaded()) {
      var span = section.inMemory();
      if (span.offset() >= end) {
        continue;
      }
      boolean movable = MOVABLE_SECTIONS.contains(section.type());
      for (var segment : segments) {
        if (segment.type() != ElfSegment.LOAD && segment.inMemory().contains(span.offset())) {
          movable |= segment.type() == ElfSegment.INTERPRETER;
          end = Math.max(end, segment.inMemory().end());
        }
      }
      if (!movable) {
        return Optional.empty();
      }
      start = Math.min(start, span.offset());
      end = Math.max(end, span.end());
    }
    var inMemory = new Span(Math.min(start, end), end - Math.min(start, end));
    return sections.loaded().isEmpty()
        ? Optional.empty()
        : Optional.of(new ElfHead(inMemory, interpreter, tableEnd));
  }

  /** Where something will be once the head has moved to {@code newStart}. */
  long newAddress(long address, long newStart) {
    if (interpreter.inMemory().contains(address)) {
      return address - interpreter.address() + tableEnd;
    }
    return inMemory.contains(address) ? address - inMemory.offset() + newStart : address;
  }

  /** The base, with a dynamic section that follows the move. */
  BinaryFile repoint(BinaryFile base, List<ElfSegment> segments, long newStart) throws IOException {
    for (var segment : segments) {
      if (segment.type() == ElfSegment.DYNAMIC) {
        var entries = base.read(segment.offset(), segment.size());
        for (int at = 0; at < entries.size(); at += DYNAMIC_ENTRY_SIZE) {
          if (POINTERS.contains(entries.u64(at))) {
            entries.setU64(at + 8, newAddress(entries.u64(at + 8), newStart));
          }
        }
        return base.with(segment.offset(), entries.toBytes());
      }
    }
    return base;
  }
}
