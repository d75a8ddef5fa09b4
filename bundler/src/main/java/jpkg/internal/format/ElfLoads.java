package jpkg.internal.format;

import java.util.ArrayList;
import java.util.List;

/** The segments that an ELF file loads, each as early in a new file as its alignment allows. */
final class ElfLoads {
  static final int LARGEST_PAGE = 0x10000;
  static final int SMALLEST_PAGE = 0x1000;

  /** As the base has them, but for the hole. */
  private final List<ElfSegment> old = new ArrayList<>();

  private final List<ElfSegment> placed = new ArrayList<>();
  private Span hole = new Span(0, 0);

  /** The segment that holds the unused part of the base becomes two, one on either side of it. */
  ElfLoads(List<ElfSegment> segments, Span unused) throws FormatException {
    for (var segment : segments) {
      if (segment.type() != ElfSegment.LOAD) {
        continue;
      }
      long address = unused.offset() - segment.offset() + segment.address();
      var pages = new Span(address, unused.size()).wholePages(LARGEST_PAGE);
      if (pages.size() > 0
          && segment.inFile().contains(unused.offset() - 1)
          && segment.inFile().contains(unused.end())) {
        hole = pages;
        add(segment.before(hole.offset()));
        add(segment.from(hole.end()));
      } else {
        add(segment);
      }
    }
    if (old.isEmpty() || old.get(0).offset() != 0) {
      throw new FormatException("it has no segment that loads its header");
    }
  }

  private void add(ElfSegment load) {
    long alignment = Math.max(load.alignment(), SMALLEST_PAGE);
    long offset = fileEnd() + Math.floorMod(load.offset() - fileEnd(), alignment);
    old.add(load);
    placed.add(load.at(offset, load.address()));
  }

  /** Adds a segment that is not the base's, where it says that it is. */
  void append(ElfSegment load) {
    placed.add(load);
  }

  List<ElfSegment> placed() {
    return placed;
  }

  /** The addresses that are no longer loaded. */
  Span hole() {
    return hole;
  }

  /** The address of the file's header. */
  long start() {
    return old.get(0).address();
  }

  long fileEnd() {
    return placed.isEmpty() ? 0 : placed.get(placed.size() - 1).inFile().end();
  }

  long memoryEnd() {
    long end = 0;
    for (var load : placed) {
      end = Math.max(end, load.inMemory().end());
    }
    return end;
  }

  /** Where an address is in the new file. One that has no bytes there follows those that do. */
  long offsetOf(long address) {
    long offset = 0;
    for (var load : placed) {
      if (load.address() <= address) {
        offset = load.offset() + Math.min(address - load.address(), load.size());
      }
    }
    return offset;
  }

  /** Appends the base's segments to a file that holds the start of the first one already. */
  void appendTo(Sequence file, BinaryFile base) throws FormatException {
    file.add(base.between(file.size(), old.get(0).size()));
    for (int i = 1; i < old.size(); i++) {
      file.padTo(placed.get(i).offset());
      file.add(base.between(old.get(i).offset(), old.get(i).inFile().end()));
    }
  }
}
