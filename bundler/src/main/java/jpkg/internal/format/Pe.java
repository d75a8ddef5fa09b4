package jpkg.internal.format;

import static jpkg.internal.format.StructWriter.roundUp;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jpkg.internal.fetch.Platform;
import jpkg.internal.fetch.Platform.Arch;
import jpkg.internal.fetch.Platform.Os;
import jpkg.internal.vfs.Content;

/**
 * Windows. The payload is a resource. The resource section grows in place and pushes back the
 * relocations, which nothing else points into. The base's signature would be void, and is dropped.
 */
final class Pe implements ExecutableFormat {
  private static final int ICON = 3;
  private static final int RAW_DATA = 10;
  private static final int ICON_GROUP = 14;
  private static final int VERSION = 16;
  private static final int WINDOWED = 2;
  private static final int ANY_LANGUAGE = 0;
  private static final int US_ENGLISH = 1033;
  private static final int LARGEST_ALIGNMENT = 0x10000;
  private static final Map<Integer, Arch> MACHINES = Map.of(0x8664, Arch.X64, 0xAA64, Arch.ARM64);

  @Override
  public String name() {
    return "PE";
  }

  @Override
  public boolean hasMagic(long firstWord) {
    return (firstWord & 0xFFFF) == 0x5A4D;
  }

  @Override
  public BinaryHeader header(BinaryFile file) throws IOException {
    Arch arch = MACHINES.get(PeHeaders.machine(file));
    return arch == null
        ? BinaryHeader.FOREIGN
        : new BinaryHeader(List.of(new Platform(Os.WINDOWS, arch)), List.of());
  }

  @Override
  public long payloadLimit() {
    // The whole image must stay under 2 GiB.
    return 1536L << 20;
  }

  @Override
  public Executable embed(
      BinaryFile base, ScanCache cache, Slot slot, Content payload, Branding branding)
      throws IOException {
    var stock = PeHeaders.read(base);
    long memoryUnit = alignment(stock.optional(), PeHeaders.SECTION_ALIGNMENT);
    long fileUnit = alignment(stock.optional(), PeHeaders.FILE_ALIGNMENT);
    var cut = PeCut.of(base, stock, memoryUnit);
    var headers = cut.headers();
    var optional = headers.optional();
    var sections = headers.sections();
    int count = sections.size();
    if (count < 2
        || !sections.get(count - 2).name().equals(".rsrc")
        || !sections.get(count - 1).name().equals(".reloc")) {
      throw new FormatException("its last sections are not .rsrc and .reloc");
    }
    var rsrc = sections.get(count - 2);
    var reloc = sections.get(count - 1);
    var relocations = cut.between(reloc.offset(), reloc.offset() + reloc.fileSize());

    var resources = PeResources.read(base, stock);
    brand(resources, branding);
    resources.put(RAW_DATA, ResourceId.of(slot.name()), ANY_LANGUAGE, payload);
    var section = resources.layOut(rsrc.address());

    long fileSize = roundUp(section.size(), fileUnit);
    long relocAddress = roundUp(rsrc.address() + section.size(), memoryUnit);
    headers.grow(PeHeaders.INITIALIZED_DATA_SIZE, fileSize - rsrc.fileSize());
    headers.grow(PeHeaders.RELOCATIONS, relocAddress - reloc.address());
    optional.setU32(PeHeaders.RESOURCES, rsrc.address());
    optional.setU32(PeHeaders.RESOURCES + 4, section.size());
    optional.setU32(PeHeaders.IMAGE_SIZE, roundUp(relocAddress + reloc.memorySize(), memoryUnit));
    optional.setU64(PeHeaders.CERTIFICATES, 0);
    optional.setU32(PeHeaders.CHECKSUM, 0);
    if (branding.hidesConsole()) {
      optional.setU16(PeHeaders.SUBSYSTEM, WINDOWED);
    }
    rsrc.resize(section.size(), fileSize);
    reloc.move(relocAddress, rsrc.offset() + fileSize);

    var image =
        new Sequence()
            .add(headers.bytes().toBytes())
            .add(cut.between(headers.bytes().size(), rsrc.offset()))
            .add(section)
            .padTo(reloc.offset())
            .add(relocations);
    return new PeChecksum(image, headers.optionalStart() + PeHeaders.CHECKSUM);
  }

  @Override
  public Optional<Span> find(BinaryFile file, Slot slot) throws IOException {
    var headers = PeHeaders.read(file);
    for (var section : headers.sections()) {
      file.span(section.offset(), section.fileSize());
    }
    return PeResources.read(file, headers).find(RAW_DATA, ResourceId.of(slot.name()));
  }

  private static void brand(PeResources resources, Branding branding) {
    var icon = branding.icon();
    if (icon != null) {
      resources.removeAll(ICON);
      resources.removeAll(ICON_GROUP);
      resources.put(ICON_GROUP, ResourceId.of(1), US_ENGLISH, Content.of(icon.group()));
      int id = 1;
      for (var image : icon.images()) {
        resources.put(ICON, ResourceId.of(id++), US_ENGLISH, Content.of(image));
      }
    }
    var version = branding.version();
    if (version != null) {
      resources.removeAll(VERSION);
      resources.put(VERSION, ResourceId.of(1), US_ENGLISH, Content.of(version.toResource()));
    }
  }

  private static long alignment(Struct optional, int field) throws FormatException {
    long unit = optional.u32(field);
    if (Long.bitCount(unit) != 1 || unit > LARGEST_ALIGNMENT) {
      throw new FormatException("its sections have an impossible alignment");
    }
    return unit;
  }
}
