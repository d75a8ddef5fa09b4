package jpkg.internal.format;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static jpkg.internal.format.ElfWriter.NOTE_ALIGNMENT;

import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import jpkg.internal.vfs.Content;

/**
 * Linux. The payload is a note in a new segment at the end. What no segment loads, symbols above
 * all, is dropped.
 */
final class Elf implements ExecutableFormat {
  private static final int CLASS_AND_ORDER = 4;
  private static final int LITTLE_ENDIAN_64 = 0x0102;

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
    return (1L << 32) - ElfLoads.LARGEST_PAGE;
  }

  @Override
  public Executable embed(
      BinaryFile base, ScanCache cache, Slot slot, Content payload, Branding branding)
      throws IOException {
    var writer = new ElfWriter(base, header(base), noteHeader(slot, payload.size()), payload);
    return writer.layOut("." + slot.name().toLowerCase(Locale.ROOT));
  }

  @Override
  public Optional<Span> find(BinaryFile file, Slot slot) throws IOException {
    int headerSize = noteHeader(slot, 0).length;
    for (var segment : ElfSegment.readAll(file, header(file))) {
      if (segment.type() != ElfSegment.NOTE || segment.size() < headerSize) {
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

  private static Struct header(BinaryFile file) throws IOException {
    var header = file.read(0, ElfWriter.HEADER_SIZE);
    if (header.u16(CLASS_AND_ORDER) != LITTLE_ENDIAN_64) {
      throw new FormatException("it is not a 64-bit little-endian program");
    }
    return header;
  }

  private static byte[] noteHeader(Slot slot, long payloadSize) {
    var name = (slot.name() + '\0').getBytes(US_ASCII);
    var header = new StructWriter().u32(name.length).u32(payloadSize).u32(0);
    return header.bytes(name).align(NOTE_ALIGNMENT).toBytes();
  }
}
