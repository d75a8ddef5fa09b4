package jpkg.internal.format;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static jpkg.internal.format.StructWriter.roundUp;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import jpkg.internal.vfs.Content;

/**
 * Linux. The payload is a note in a new segment at the end. A longer program header table goes
 * there too, so nothing of the base moves. What no segment loads, symbols above all, is dropped.
 */
final class Elf implements ExecutableFormat {
  private static final int HEADER_SIZE = 64;
  private static final int CLASS_AND_ORDER = 4;
  private static final int LITTLE_ENDIAN_64 = 0x0102;
  private static final int PHOFF = 32;
  private static final int SHOFF = 40;
  private static final int PHNUM = 56;
  private static final int SHNUM = 60;
  private static final int SHSTRNDX = 62;

  private static final int PT_LOAD = 1;
  private static final int PT_NOTE = 4;
  private static final int PT_PHDR = 6;
  private static final int READABLE = 4;
  private static final int LARGEST_PAGE = 0x10000;
  private static final int NOTE_ALIGNMENT = 4;

  private record Segment(long type, long offset, long address, long size, Struct fields) {
    static final int SIZE = 56;

    long memoryEnd() throws FormatException {
      return address + fields.u64(40);
    }
  }

  @Override
  public String name() {
    return "ELF";
  }

  @Override
  public boolean hasMagic(long firstWord) {
    return firstWord == 0x464C457F;
  }

  @Override
  public long payloadLimit() {
    // A note's size is 32 bits, and so are the sums that its readers make of it.
    return (1L << 32) - LARGEST_PAGE;
  }

  @Override
  public Executable embed(
      BinaryFile base, ScanCache cache, Slot slot, Content payload, Branding branding)
      throws IOException {
    var header = base.read(0, HEADER_SIZE);
    var segments = segments(base, header);
    var loads = new ArrayList<Segment>();
    long fileEnd = 0;
    long memoryEnd = 0;
    for (var segment : segments) {
      fileEnd = Math.max(fileEnd, segment.offset() + segment.size());
      if (segment.type() == PT_LOAD) {
        loads.add(segment);
        memoryEnd = Math.max(memoryEnd, segment.memoryEnd());
      }
    }
    if (loads.isEmpty()) {
      throw new FormatException("it has no segment to load");
    }

    // Kernels before 5.18 take the table to be at the load address plus its file offset.
    long bias = loads.get(0).address() - loads.get(0).offset();
    long tableStart = roundUp(Math.max(fileEnd, memoryEnd - bias), LARGEST_PAGE);
    long tableSize = (segments.size() + 2L) * Segment.SIZE;
    var noteHeader = noteHeader(slot, payload.size());
    long payloadStart = roundUp(tableStart + tableSize + noteHeader.length, PAYLOAD_ALIGNMENT);
    long noteStart = payloadStart - noteHeader.length;
    long end = roundUp(payloadStart + payload.size(), NOTE_ALIGNMENT);

    var table = new StructWriter();
    int loadsLeft = loads.size();
    for (var segment : segments) {
      table.bytes(
          segment.type() == PT_PHDR
              ? entry(PT_PHDR, tableStart, tableStart + tableSize, bias, 8)
              : segment.fields().toBytes());
      if (segment.type() == PT_LOAD && --loadsLeft == 0) {
        table.bytes(entry(PT_LOAD, tableStart, end, bias, LARGEST_PAGE));
      }
    }
    table.bytes(entry(PT_NOTE, noteStart, end, bias, NOTE_ALIGNMENT));

    header.setU64(PHOFF, tableStart);
    header.setU16(PHNUM, segments.size() + 2);
    header.setU64(SHOFF, 0);
    header.setU16(SHNUM, 0);
    header.setU16(SHSTRNDX, 0);
    return new Sequence()
        .add(header.toBytes())
        .add(base.between(HEADER_SIZE, fileEnd))
        .padTo(tableStart)
        .add(table.toBytes())
        .padTo(noteStart)
        .add(noteHeader)
        .add(payload)
        .padTo(end);
  }

  @Override
  public Optional<Span> find(BinaryFile file, Slot slot) throws IOException {
    int headerSize = noteHeader(slot, 0).length;
    for (var segment : segments(file, file.read(0, HEADER_SIZE))) {
      if (segment.type() != PT_NOTE || segment.size() < headerSize) {
        continue;
      }
      var note = file.read(segment.offset(), headerSize);
      long size = note.u32(4);
      if (Arrays.equals(note.toBytes(), noteHeader(slot, size))) {
        var payload = file.span(segment.offset() + headerSize, size);
        var padding = file.read(payload.end(), Math.floorMod(-size, NOTE_ALIGNMENT));
        if (!Arrays.equals(padding.toBytes(), new byte[padding.size()])) {
          throw new FormatException("the padding of its payload has changed");
        }
        return Optional.of(payload);
      }
    }
    return Optional.empty();
  }

  private static List<Segment> segments(BinaryFile file, Struct header) throws IOException {
    if (header.u16(CLASS_AND_ORDER) != LITTLE_ENDIAN_64) {
      throw new FormatException("it is not a 64-bit little-endian program");
    }
    var table = file.read(header.u64(PHOFF), (long) header.u16(PHNUM) * Segment.SIZE);
    var segments = new ArrayList<Segment>();
    for (int at = 0; at < table.size(); at += Segment.SIZE) {
      var fields = table.part(at, Segment.SIZE);
      segments.add(
          new Segment(fields.u32(0), fields.u64(8), fields.u64(16), fields.u64(32), fields));
    }
    return segments;
  }

  private static byte[] entry(int type, long from, long to, long bias, int alignment) {
    return new StructWriter()
        .u32(type)
        .u32(READABLE)
        .u64(from)
        .u64(from + bias)
        .u64(from + bias)
        .u64(to - from)
        .u64(to - from)
        .u64(alignment)
        .toBytes();
  }

  private static byte[] noteHeader(Slot slot, long payloadSize) {
    var name = (slot.name() + '\0').getBytes(US_ASCII);
    var header = new StructWriter().u32(name.length).u32(payloadSize).u32(0);
    return header.bytes(name).align(NOTE_ALIGNMENT).toBytes();
  }
}
