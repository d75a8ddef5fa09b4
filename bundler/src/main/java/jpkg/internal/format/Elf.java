package jpkg.internal.format;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static jpkg.internal.format.ElfWriter.NOTE_ALIGNMENT;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import jpkg.internal.fetch.Platform;
import jpkg.internal.fetch.Platform.Arch;
import jpkg.internal.fetch.Platform.Os;
import jpkg.internal.vfs.Content;

/**
 * Linux. The payload is a note in a new segment at the end. What no segment loads, symbols above
 * all, is dropped.
 */
final class Elf implements ExecutableFormat {
  private static final int CLASS_AND_ORDER = 4;
  private static final int LITTLE_ENDIAN_64 = 0x0102;
  private static final int SYSTEM = 7;
  private static final int MACHINE = 18;

  /** None in particular, and GNU. */
  private static final Set<Integer> LINUX_SYSTEMS = Set.of(0, 3);

  private static final Map<Integer, Arch> MACHINES = Map.of(62, Arch.X64, 183, Arch.ARM64);
  private static final String GLIBC =
      "lib[cm]\\.so\\.6|libpthread\\.so\\.0|libdl\\.so\\.2|ld-linux.*";
  private static final String MUSL = "libc\\.so|libc\\.musl-.*|ld-musl-.*";
  private static final String ANDROID_OR_BSD = "lib(m|dl|log)\\.so|libc\\.so\\.(?!6$).*";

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
    var writer = new ElfWriter(base, fileHeader(base), noteHeader(slot, payload.size()), payload);
    return writer.layOut("." + slot.name().toLowerCase(Locale.ROOT));
  }

  @Override
  public Optional<Span> find(BinaryFile file, Slot slot) throws IOException {
    int headerSize = noteHeader(slot, 0).length;
    for (var segment : ElfSegment.readAll(file, fileHeader(file))) {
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

  @Override
  public BinaryHeader header(BinaryFile file) throws IOException {
    var header = file.read(0, MACHINE + 2);
    Arch arch = MACHINES.get(header.u16(MACHINE));
    if (arch == null
        || header.u16(CLASS_AND_ORDER) != LITTLE_ENDIAN_64
        || !LINUX_SYSTEMS.contains(header.u8(SYSTEM))) {
      return BinaryHeader.FOREIGN;
    }
    List<String> libraries = List.copyOf(ElfNeeds.of(file).libraries());
    Predicate<String> links = pattern -> libraries.stream().anyMatch(name -> name.matches(pattern));
    var platforms = new ArrayList<Platform>();
    if (!links.test(ANDROID_OR_BSD + "|" + MUSL)) {
      platforms.add(new Platform(Os.LINUX, arch));
    }
    if (!links.test(ANDROID_OR_BSD + "|" + GLIBC)) {
      platforms.add(new Platform(Os.ALPINE, arch));
    }
    return new BinaryHeader(platforms, libraries);
  }

  private static Struct fileHeader(BinaryFile file) throws IOException {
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
