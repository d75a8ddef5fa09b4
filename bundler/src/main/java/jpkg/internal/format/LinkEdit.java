package jpkg.internal.format;

import static jpkg.internal.format.StructWriter.roundUp;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import jpkg.internal.vfs.Content;

/** The tables in a Mach-O file's last segment, gathered so that they can be laid out anew. */
final class LinkEdit {
  private static final long SYMBOLS = 0x2;
  private static final long DYNAMIC_SYMBOLS = 0xB;
  private static final long CHAINED_FIXUPS = 0x80000034L;

  /** Commands that hold nothing but pairs of an offset and a size. */
  private static final long[] PLAIN_TABLES = {
    0x22, 0x80000022L, 0x1E, 0x26, 0x29, 0x2B, 0x2E, 0x36, 0x37, 0x38, 0x80000033L
  };

  private record Placed(long oldOffset, LinkerTable table) {}

  private final List<Placed> tables = new ArrayList<>();

  /**
   * Reads the tables for a file that gains one segment and loses its local symbols.
   *
   * @param merged the numbers of the sections that became part of the one before, highest first
   */
  LinkEdit(BinaryFile base, LoadCommands commands, List<Integer> merged) throws IOException {
    for (long type : PLAIN_TABLES) {
      for (var command : commands.ofType(type)) {
        for (int field = 8; field < command.size(); field += 8) {
          long offset = command.u32(field);
          long size = command.u32(field + 4);
          add(new LinkerTable(command, field, size, base.between(offset, offset + size)));
        }
      }
    }
    for (var command : commands.ofType(CHAINED_FIXUPS)) {
      var fixups = withOneMoreSegment(base.read(command.u32(8), command.u32(12)));
      add(new LinkerTable(command, 8, fixups.length, Content.of(fixups)));
    }
    var symbols = commands.ofType(SYMBOLS);
    var dynamicSymbols = commands.ofType(DYNAMIC_SYMBOLS);
    if (symbols.size() != 1 || dynamicSymbols.size() != 1) {
      throw new FormatException("it does not have exactly one symbol table");
    }
    for (var table :
        MachOSymbols.withoutLocals(base, symbols.get(0), dynamicSymbols.get(0), merged)) {
      add(table);
    }
    tables.sort(
        Comparator.comparingLong(Placed::oldOffset)
            .thenComparingLong(placed -> placed.table().items()));
  }

  private void add(LinkerTable table) throws FormatException {
    long oldOffset = table.command().u32(table.field());
    if (oldOffset != 0) {
      tables.add(new Placed(oldOffset, table));
    }
  }

  /** Appends the tables with no gaps, as Apple's tools demand, and points the commands at them. */
  void appendTo(Sequence file, long fileStart) throws FormatException {
    for (var placed : tables) {
      var table = placed.table();
      file.padTo(roundUp(file.size(), 8));
      table.command().setU32(table.field(), fileStart + file.size());
      table.command().setU32(table.field() + 4, table.items());
      file.add(table.content());
    }
  }

  /** dyld wants an entry for every segment. Neither the new one nor the last has any fixups. */
  private static byte[] withOneMoreSegment(Struct fixups) throws FormatException {
    int growth = 8;
    long starts = fixups.u32(4);
    long count = fixups.u32(starts);
    long end = starts + 4 + 4 * count;
    for (long at = starts + 4; at < end; at += 4) {
      if (fixups.u32(at) != 0) {
        fixups.setU32(at, fixups.u32(at) + growth);
      }
    }
    fixups.setU32(starts, count + 1);
    for (int importsThenNames = 8; importsThenNames <= 12; importsThenNames += 4) {
      fixups.setU32(importsThenNames, fixups.u32(importsThenNames) + growth);
    }
    return new StructWriter()
        .bytes(fixups.part(0, end).toBytes())
        .zeros(growth)
        .bytes(fixups.part(end, fixups.size() - end).toBytes())
        .toBytes();
  }
}
