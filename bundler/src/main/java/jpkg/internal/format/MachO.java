package jpkg.internal.format;

import static jpkg.internal.format.LoadCommands.NAME_SIZE;
import static jpkg.internal.format.LoadCommands.PAGE_SIZE;
import static jpkg.internal.format.LoadCommands.SECTION_LENGTH;
import static jpkg.internal.format.LoadCommands.SECTION_OFFSET;
import static jpkg.internal.format.LoadCommands.SEGMENT_ADDRESS;
import static jpkg.internal.format.LoadCommands.SEGMENT_FILE_SIZE;
import static jpkg.internal.format.LoadCommands.SEGMENT_OFFSET;
import static jpkg.internal.format.StructWriter.roundUp;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import jpkg.internal.fetch.Platform;
import jpkg.internal.fetch.Platform.Arch;
import jpkg.internal.fetch.Platform.Os;
import jpkg.internal.vfs.Content;

/**
 * macOS. The payload is a segment in the place of {@code __LINKEDIT}, which must stay last and so
 * moves back. The base's signature would be void, and an ad-hoc one replaces it.
 */
final class MachO implements ExecutableFormat {
  private static final int READABLE = 1;
  static final long MAGIC = 0xFEEDFACFL;
  private static final long MAGIC_32 = 0xFEEDFACEL;
  private static final long UNIVERSAL = 0xBEBAFECAL;

  /** Java's class files share the universal magic, and have a version above this in its count. */
  private static final int MAX_SLICES = 20;

  private static final int SLICE_SIZE = 20;
  private static final Map<Integer, Arch> CPUS =
      Map.of(0x01000007, Arch.X64, 0x0100000C, Arch.ARM64);
  private static final int LATEST_FIRST_SLICE = 1 << 16;

  /** A dynamic library and a bundle. */
  private static final Set<Long> LIBRARY_TYPES = Set.of(6L, 8L);

  private static final int LOAD_LIBRARY = 0xC;
  private static final int SIGNATURE_COMMAND_SIZE = 16;
  private static final int NEW_COMMANDS_SIZE =
      LoadCommands.SEGMENT_SIZE + LoadCommands.SECTION_SIZE + SIGNATURE_COMMAND_SIZE;

  @Override
  public String name() {
    return "Mach-O";
  }

  @Override
  public boolean hasMagic(long firstWord) {
    return firstWord == MAGIC || firstWord == MAGIC_32 || firstWord == UNIVERSAL;
  }

  @Override
  public BinaryHeader header(BinaryFile file) throws IOException {
    var start = file.read(0, 8);
    if (start.u32(0) == UNIVERSAL) {
      return new BinaryHeader(platforms(slices(file, (int) start.u32BigEndian(4))), List.of());
    } else if (start.u32(0) == MAGIC_32) {
      return BinaryHeader.FOREIGN;
    }
    var libraries = new ArrayList<String>();
    for (var command : LoadCommands.read(file).ofType(LOAD_LIBRARY)) {
      libraries.add(command.text(command.u32(8)));
    }
    return new BinaryHeader(platforms(List.of((int) start.u32(4))), libraries);
  }

  static boolean isLibrary(Content content) throws IOException {
    var head = new Struct(Arrays.copyOf(content.head(SLICE_SIZE), SLICE_SIZE));
    if (head.u32(0) == UNIVERSAL && head.u32BigEndian(4) <= MAX_SLICES) {
      int firstSlice = (int) Math.min(head.u32BigEndian(16), LATEST_FIRST_SLICE);
      head =
          new Struct(Arrays.copyOf(content.head(firstSlice + SLICE_SIZE), firstSlice + SLICE_SIZE))
              .from(firstSlice);
    }
    return head.u32(0) == MAGIC && LIBRARY_TYPES.contains(head.u32(12));
  }

  /** The CPU of each slice. This table alone is big-endian. */
  private static List<Integer> slices(BinaryFile file, int count) throws IOException {
    if (count < 1 || count > MAX_SLICES) {
      throw new FormatException("it is no universal file");
    }
    var table = file.read(8, (long) count * SLICE_SIZE);
    var cpus = new ArrayList<Integer>();
    for (int at = 0; at < table.size(); at += SLICE_SIZE) {
      cpus.add((int) table.u32BigEndian(at));
    }
    return cpus;
  }

  private static List<Platform> platforms(List<Integer> cpus) {
    return cpus.stream()
        .map(CPUS::get)
        .filter(Objects::nonNull)
        .map(arch -> new Platform(Os.MACOS, arch))
        .toList();
  }

  @Override
  public long payloadLimit() {
    // File offsets are 32 bits, and some of Apple's tools take them as signed.
    return 1536L << 20;
  }

  @Override
  public Executable embed(
      BinaryFile base, ScanCache cache, Slot slot, Content payload, Branding branding)
      throws IOException {
    if (base.read(0, 4).u32(0) != MAGIC) {
      throw new FormatException("it is not a 64-bit program for one CPU");
    }
    var commands = LoadCommands.read(base);
    var all = commands.all();
    all.removeAll(commands.ofType(CodeSignature.COMMAND));
    var text = commands.requireSegment("__TEXT");
    var last = commands.requireSegment("__LINKEDIT");
    long address = last.u64(SEGMENT_ADDRESS);
    long payloadStart = last.u64(SEGMENT_OFFSET);
    long growth = roundUp(payload.size(), PAGE_SIZE);
    long tablesStart = payloadStart + growth;
    long firstSection = firstSection(commands, payloadStart);
    var merged = SectionMerger.shrinkHeader(commands, text, firstSection - NEW_COMMANDS_SIZE);

    var tables = new Sequence();
    new LinkEdit(base, commands, merged).appendTo(tables, tablesStart);
    long signedSize = roundUp(tablesStart + tables.size(), 16);
    var signature = new CodeSignature(CodeClaims.adHoc(branding.name()), commands, signedSize, 0);

    last.setU64(SEGMENT_ADDRESS, address + growth);
    last.setU64(SEGMENT_OFFSET, tablesStart);
    all.add(all.indexOf(last), payloadSegment(slot, address, payloadStart, payload.size()));
    var pointer =
        new Struct(
            new StructWriter()
                .u32(CodeSignature.COMMAND)
                .u32(SIGNATURE_COMMAND_SIZE)
                .zeros(8)
                .toBytes());
    all.add(pointer);
    signature.claimRoom(pointer, last);

    return signature.after(
        new Sequence()
            .add(commands.toBytes())
            .padTo(firstSection)
            .add(base.between(firstSection, payloadStart))
            .add(payload)
            .padTo(tablesStart)
            .add(tables)
            .padTo(signedSize),
        cache,
        payloadStart);
  }

  @Override
  public Optional<Span> find(BinaryFile file, Slot slot) throws IOException {
    if (file.read(0, 4).u32(0) != MAGIC) {
      return Optional.empty();
    }
    var commands = LoadCommands.read(file);
    for (var segment : commands.ofType(LoadCommands.SEGMENT)) {
      file.span(segment.u64(SEGMENT_OFFSET), segment.u64(SEGMENT_FILE_SIZE));
    }
    var segment = commands.segment(slot.segment());
    if (segment.isPresent()) {
      for (var section : LoadCommands.sections(segment.get())) {
        if (section.name(0, NAME_SIZE).equals(sectionName(slot))) {
          return Optional.of(file.span(section.u32(SECTION_OFFSET), section.u64(SECTION_LENGTH)));
        }
      }
    }
    return Optional.empty();
  }

  /** The load commands can grow up to here. */
  private static long firstSection(LoadCommands commands, long limit) throws FormatException {
    long first = limit;
    for (var segment : commands.ofType(LoadCommands.SEGMENT)) {
      for (var section : LoadCommands.sections(segment)) {
        if (section.u32(SECTION_OFFSET) != 0) {
          first = Math.min(first, section.u32(SECTION_OFFSET));
        }
      }
    }
    return first;
  }

  private static Struct payloadSegment(Slot slot, long address, long offset, long size) {
    long padded = roundUp(size, PAGE_SIZE);
    var command = new StructWriter().u32(LoadCommands.SEGMENT);
    command.u32(LoadCommands.SEGMENT_SIZE + LoadCommands.SECTION_SIZE);
    command.name(slot.segment(), NAME_SIZE).u64(address).u64(padded).u64(offset).u64(padded);
    command.u32(READABLE).u32(READABLE).u32(1).u32(0);
    command.name(sectionName(slot), NAME_SIZE).name(slot.segment(), NAME_SIZE);
    return new Struct(command.u64(address).u64(size).u32(offset).zeros(28).toBytes());
  }

  private static String sectionName(Slot slot) {
    return "__" + slot.name();
  }
}
