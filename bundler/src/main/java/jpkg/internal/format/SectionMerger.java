package jpkg.internal.format;

import static jpkg.internal.format.LoadCommands.NAME_SIZE;
import static jpkg.internal.format.LoadCommands.SECTION_ADDRESS;
import static jpkg.internal.format.LoadCommands.SECTION_LENGTH;
import static jpkg.internal.format.LoadCommands.SECTION_SIZE;
import static jpkg.internal.format.LoadCommands.SEGMENT_SECTIONS;
import static jpkg.internal.format.LoadCommands.SEGMENT_SIZE;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Makes room in a Mach-O header. On Intel, the linker leaves as little as 32 bytes between the load
 * commands and the code. A section of strings means something only to the linker, so it can join
 * the section before it, which frees its 80 bytes of the header and moves nothing.
 */
final class SectionMerger {
  private static final Set<String> STRINGS = Set.of("__cstring", "__ustring");

  private SectionMerger() {}

  /**
   * Merges sections of {@code text}, the first segment that has any, until the header fits.
   *
   * @return the numbers, from 1, that the merged sections had, highest first
   */
  static List<Integer> shrinkHeader(LoadCommands commands, Struct text, long limit)
      throws FormatException {
    var merged = new ArrayList<Integer>();
    var sections = LoadCommands.sections(text);
    long excess = commands.toBytes().length - limit;
    for (int i = sections.size() - 1; i > 0 && excess > 0; i--) {
      if (STRINGS.contains(sections.get(i).name(0, NAME_SIZE))) {
        var strings = sections.remove(i);
        var before = sections.get(i - 1);
        long end = strings.u64(SECTION_ADDRESS) + strings.u64(SECTION_LENGTH);
        before.setU64(SECTION_LENGTH, end - before.u64(SECTION_ADDRESS));
        merged.add(i + 1);
        excess -= SECTION_SIZE;
      }
    }
    if (excess > 0) {
      throw new FormatException("its header has no room for another segment");
    }
    commands.all().set(commands.all().indexOf(text), withSections(text, sections));
    return merged;
  }

  private static Struct withSections(Struct segment, List<Struct> sections) throws FormatException {
    var bytes = new StructWriter().bytes(segment.part(0, SEGMENT_SIZE).toBytes());
    for (var section : sections) {
      bytes.bytes(section.toBytes());
    }
    var command = new Struct(bytes.toBytes());
    command.setU32(4, command.size());
    command.setU32(SEGMENT_SECTIONS, sections.size());
    return command;
  }
}
