package jpkg.internal.format;

import static jpkg.internal.format.ElfLoads.LARGEST_PAGE;
import static jpkg.internal.format.ExecutableFormat.PAYLOAD_ALIGNMENT;
import static jpkg.internal.format.StructWriter.roundUp;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import jpkg.internal.vfs.Content;

/** Lays out an ELF file that holds what the base loads, and then a note in a segment of its own. */
final class ElfWriter {
  static final int HEADER_SIZE = 64;
  static final int NOTE_ALIGNMENT = 4;

  /** No section of the head asks for more. */
  private static final int HEAD_ALIGNMENT = 64;

  private final BinaryFile base;
  private final Struct header;
  private final List<ElfSegment> segments;
  private final ElfLoads loads;
  private final byte[] noteHeader;
  private final Content payload;

  ElfWriter(BinaryFile base, Struct header, byte[] noteHeader, Content payload) throws IOException {
    this.base = base;
    this.header = header;
    this.noteHeader = noteHeader;
    this.payload = payload;
    segments = ElfSegment.readAll(base, header);
    loads = new ElfLoads(segments, base.unused());
  }

  Executable layOut(String sectionName) throws IOException {
    var sections = new ElfSections(base, header);
    var head = ElfHead.below(loads.start() + HEADER_SIZE + tableSize(), segments, sections);
    return head.isPresent() ? withTableFirst(head.get(), sections, sectionName) : withTableLast();
  }

  /** As a linker would have it, which is the one layout that {@code strip} can write again. */
  private Executable withTableFirst(ElfHead head, ElfSections sections, String sectionName)
      throws IOException {
    if (loads.hole().size() > 0) {
      sections.cutOut(loads.hole());
    }
    var oldSections = sections.loaded();
    var noteSection = sections.addConstants(sectionName, NOTE_ALIGNMENT);
    claimVacatedBytes(head, sections);
    var names = sections.finish(loads.fileEnd());
    long sectionsStart = roundUp(loads.fileEnd() + names.length, Long.BYTES);

    var moved = new Span(head.inMemory().offset() - loads.start(), head.inMemory().size());
    long start = roundUp(sectionsStart + sections.tableSize(), HEAD_ALIGNMENT);
    long address = roundUp(loads.memoryEnd(), LARGEST_PAGE) + start % LARGEST_PAGE;
    long gap = moved.offset() % HEAD_ALIGNMENT;
    long headAddress = address + gap;
    var note = addLastSegment(start, address, gap + moved.size());

    for (var section : oldSections) {
      long newAddress = head.newAddress(section.inMemory().offset(), headAddress);
      section.place(newAddress, loads.offsetOf(newAddress));
    }
    noteSection.cover(note.address(), note.inMemory().end());
    noteSection.place(note.address(), note.offset());
    var sectionTable = sections.table(header, sectionsStart);
    var table = table(HEADER_SIZE, loads.start() + HEADER_SIZE, note, head, headAddress);

    var interpreter = head.interpreter().inFile();
    var file = new Sequence().add(header.toBytes()).add(table);
    file.add(base.between(interpreter.offset(), interpreter.end())).padTo(moved.end());
    loads.appendTo(file, head.repoint(base, segments, headAddress));
    file.add(names).padTo(sectionsStart).add(sectionTable).padTo(start + gap);
    return endWith(note, file.add(base.between(moved.offset(), moved.end())));
  }

  /**
   * patchelf takes bytes of no section for its own. It may have the first page, for more program
   * headers, but with more it would put a writable table into this read-only segment.
   */
  private void claimVacatedBytes(ElfHead head, ElfSections sections) throws FormatException {
    long start = loads.start() + ElfLoads.SMALLEST_PAGE;
    if (start < head.inMemory().end()) {
      var vacated = sections.addConstants(".vacated", 1);
      vacated.cover(start, head.inMemory().end());
      vacated.place(start, ElfLoads.SMALLEST_PAGE);
    }
  }

  /**
   * For a base with no room to be made, such as a static one. With no section headers, GNU's {@code
   * strip} refuses the file instead of breaking it.
   */
  private Executable withTableLast() throws FormatException {
    // Kernels before 5.18 take the table to be at the load address plus its file offset.
    long start =
        roundUp(Math.max(loads.fileEnd(), loads.memoryEnd() - loads.start()), LARGEST_PAGE);
    long address = loads.start() + start;
    var note = addLastSegment(start, address, tableSize());
    var table = table(start, address, note, ElfHead.EMPTY, 0);
    ElfSections.removeFrom(header);

    var file = new Sequence().add(header.toBytes());
    loads.appendTo(file, base);
    return endWith(note, file.padTo(start).add(table));
  }

  /** Adds the segment that loads {@code before} bytes and then the note. Returns the note's own. */
  private ElfSegment addLastSegment(long start, long address, long before) {
    long payloadStart = roundUp(start + before + noteHeader.length, PAYLOAD_ALIGNMENT);
    long noteStart = payloadStart - noteHeader.length;
    long end = roundUp(payloadStart + payload.size(), NOTE_ALIGNMENT);
    loads.append(ElfSegment.readOnly(ElfSegment.LOAD, start, address, end - start, LARGEST_PAGE));
    return ElfSegment.readOnly(
        ElfSegment.NOTE, noteStart, address + noteStart - start, end - noteStart, NOTE_ALIGNMENT);
  }

  private Executable endWith(ElfSegment note, Sequence file) throws FormatException {
    return file.padTo(note.offset()).add(noteHeader).add(payload).padTo(note.inFile().end());
  }

  private long tableSize() {
    int added = loads.hole().size() > 0 ? 3 : 2;
    return (long) (segments.size() + added) * ElfSegment.SIZE;
  }

  /** The program header table's bytes. The header is made to point at them. */
  private byte[] table(long offset, long address, ElfSegment note, ElfHead head, long headAddress)
      throws FormatException {
    var rows = new ArrayList<ElfSegment>();
    boolean loadsAdded = false;
    for (var segment : segments) {
      if (segment.type() == ElfSegment.TABLE) {
        rows.add(ElfSegment.readOnly(ElfSegment.TABLE, offset, address, tableSize(), Long.BYTES));
      } else if (segment.type() != ElfSegment.LOAD) {
        long newAddress = head.newAddress(segment.address(), headAddress);
        rows.add(segment.at(loads.offsetOf(newAddress), newAddress));
      } else if (!loadsAdded) {
        rows.addAll(loads.placed());
        loadsAdded = true;
      }
    }
    rows.add(note);
    header.setU64(ElfSegment.TABLE_OFFSET, offset);
    header.setU16(ElfSegment.TABLE_LENGTH, rows.size());
    var table = new StructWriter();
    for (var row : rows) {
      row.writeTo(table);
    }
    return table.toBytes();
  }
}
