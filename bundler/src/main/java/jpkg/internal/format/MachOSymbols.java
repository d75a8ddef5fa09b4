package jpkg.internal.format;

import static jpkg.internal.format.StructWriter.roundUp;

import java.io.IOException;
import java.util.List;
import jpkg.internal.vfs.Content;

/** Does what {@code strip -x} does. Only debuggers read local symbols; addons link to the rest. */
final class MachOSymbols {
  private static final int SYMBOL_SIZE = 16;
  private static final int SECTION_NUMBER = 5;
  private static final int SYMBOLS = 8;
  private static final int STRINGS = 16;

  private static final int FIRST_LOCAL = 8;
  private static final int LOCAL_COUNT = 12;
  private static final int FIRST_DEFINED = 16;
  private static final int FIRST_UNDEFINED = 24;
  private static final int INDIRECT = 56;

  /** The sizes of tables that no linker for a supported macOS writes. */
  private static final int[] OBSOLETE_COUNTS = {36, 44, 52, 68, 76};

  /** An entry of the indirect table from here up is a flag, not an index. */
  private static final long NO_SYMBOL = 0x40000000;

  /** Every string table starts so: offsets 0 and 1 mean that a symbol has no name. */
  private static final byte[] NO_NAME = {' ', 0};

  private static final int LONGEST_NAME = 1 << 16;

  private MachOSymbols() {}

  /** The three tables that remain. The counts in the dynamic command are updated. */
  static List<LinkerTable> withoutLocals(
      BinaryFile base, Struct command, Struct dynamic, List<Integer> mergedSections)
      throws IOException {
    for (int field : OBSOLETE_COUNTS) {
      if (dynamic.u32(field) != 0) {
        throw new FormatException("it was made by a linker that is too old");
      }
    }
    var indirect = base.read(dynamic.u32(INDIRECT), 4 * dynamic.u32(INDIRECT + 4));
    long dropped = dynamic.u32(FIRST_LOCAL) == 0 ? dynamic.u32(LOCAL_COUNT) : 0;
    for (int at = 0; at < indirect.size(); at += 4) {
      dropped = Math.min(dropped, indirect.u32(at));
    }
    for (int at = 0; at < indirect.size(); at += 4) {
      if (indirect.u32(at) < NO_SYMBOL) {
        indirect.setU32(at, indirect.u32(at) - dropped);
      }
    }
    for (int field : new int[] {LOCAL_COUNT, FIRST_DEFINED, FIRST_UNDEFINED}) {
      dynamic.setU32(field, dynamic.u32(field) - dropped);
    }
    long kept = command.u32(SYMBOLS + 4) - dropped;
    var symbols = base.read(command.u32(SYMBOLS) + dropped * SYMBOL_SIZE, kept * SYMBOL_SIZE);
    for (int section : mergedSections) {
      renumber(symbols, section);
    }
    var names = keepNames(base, base.span(command.u32(STRINGS), command.u32(STRINGS + 4)), symbols);
    return List.of(
        new LinkerTable(command, SYMBOLS, kept, Content.of(symbols.toBytes())),
        new LinkerTable(dynamic, INDIRECT, indirect.size() / 4, Content.of(indirect.toBytes())),
        new LinkerTable(command, STRINGS, names.size(), names));
  }

  private static void renumber(Struct symbols, int mergedSection) throws FormatException {
    for (int at = SECTION_NUMBER; at < symbols.size(); at += SYMBOL_SIZE) {
      if (symbols.u8(at) >= mergedSection) {
        symbols.setU8(at, symbols.u8(at) - 1);
      }
    }
  }

  /** Linkers store the names of global symbols together, so one run of the table holds them. */
  private static Content keepNames(BinaryFile base, Span strings, Struct symbols)
      throws IOException {
    long first = Long.MAX_VALUE;
    long last = NO_NAME.length;
    for (int at = 0; at < symbols.size(); at += SYMBOL_SIZE) {
      if (symbols.u32(at) >= NO_NAME.length) {
        first = Math.min(first, symbols.u32(at));
        last = Math.max(last, symbols.u32(at));
      }
    }
    first = Math.min(first, last);
    for (int at = 0; at < symbols.size(); at += SYMBOL_SIZE) {
      if (symbols.u32(at) >= NO_NAME.length) {
        symbols.setU32(at, symbols.u32(at) - first + NO_NAME.length);
      }
    }
    var rest = base.read(strings.offset() + last, Math.min(strings.size() - last, LONGEST_NAME));
    long end = last + rest.name(0, rest.size()).length() + 1;
    var names = new Sequence().add(NO_NAME);
    names.add(base.between(strings.offset() + first, strings.offset() + end));
    return names.padTo(roundUp(names.size(), 8));
  }
}
