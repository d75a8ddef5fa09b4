package jpkg.internal.format;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The start of a Mach-O file: its header and its load commands, which can be edited in place. */
record LoadCommands(Struct header, List<Struct> all) {
  static final int PAGE_SIZE = 0x4000;
  static final int SEGMENT = 0x19;
  static final int SEGMENT_SIZE = 72;
  static final int SECTION_SIZE = 80;
  static final int NAME_SIZE = 16;

  static final int SEGMENT_ADDRESS = 24;
  static final int SEGMENT_MEMORY_SIZE = 32;
  static final int SEGMENT_OFFSET = 40;
  static final int SEGMENT_FILE_SIZE = 48;
  static final int SEGMENT_SECTIONS = 64;
  static final int SECTION_ADDRESS = 32;
  static final int SECTION_LENGTH = 40;
  static final int SECTION_OFFSET = 48;

  private static final int HEADER_SIZE = 32;
  private static final int COUNT = 16;
  private static final int TOTAL_SIZE = 20;

  static LoadCommands read(BinaryFile file) throws IOException {
    var header = file.read(0, HEADER_SIZE);
    var bytes = file.read(HEADER_SIZE, header.u32(TOTAL_SIZE));
    var commands = new ArrayList<Struct>();
    for (long at = 0, left = header.u32(COUNT); left > 0; left--) {
      var command = bytes.part(at, bytes.u32(at + 4));
      at += command.u32(4);
      commands.add(command);
    }
    return new LoadCommands(header, commands);
  }

  List<Struct> ofType(long type) throws FormatException {
    var found = new ArrayList<Struct>();
    for (var command : all) {
      if (command.u32(0) == type) {
        found.add(command);
      }
    }
    return found;
  }

  Optional<Struct> segment(String name) throws FormatException {
    for (var segment : ofType(SEGMENT)) {
      if (segment.name(8, NAME_SIZE).equals(name)) {
        return Optional.of(segment);
      }
    }
    return Optional.empty();
  }

  Struct requireSegment(String name) throws FormatException {
    return segment(name).orElseThrow(() -> new FormatException("it has no " + name));
  }

  static List<Struct> sections(Struct segment) throws FormatException {
    var sections = new ArrayList<Struct>();
    for (int at = SEGMENT_SIZE; at < segment.size(); at += SECTION_SIZE) {
      sections.add(segment.part(at, SECTION_SIZE));
    }
    return sections;
  }

  byte[] toBytes() throws FormatException {
    var commands = new StructWriter();
    for (var command : all) {
      commands.bytes(command.toBytes());
    }
    header.setU32(COUNT, all.size());
    header.setU32(TOTAL_SIZE, commands.size());
    return new StructWriter().bytes(header.toBytes()).bytes(commands.toBytes()).toBytes();
  }
}
