package jpkg.internal.format;

import java.io.IOException;
import jpkg.internal.vfs.Content;

/**
 * A PE file without its unused pages. Their section becomes two. The first ends in zeros that the
 * file doesn't hold, so that no address changes.
 *
 * @param headers as they are after the cut
 * @param hole what was cut, as offsets in the base
 */
record PeCut(BinaryFile base, PeHeaders headers, Span hole) {
  private static final int DEBUG_ENTRY_SIZE = 28;
  private static final int DEBUG_DATA_OFFSET = 24;

  /** Cuts nothing if the section table has no room for one more row. */
  static PeCut of(BinaryFile base, PeHeaders headers, long pageSize) throws IOException {
    var unused = base.unused();
    for (var section : headers.sections()) {
      var pages = new Span(unused.offset() - section.offset(), unused.size()).wholePages(pageSize);
      if (pages.size() > 0
          && pages.offset() > 0
          && pages.end() < Math.min(section.fileSize(), section.memorySize())
          && headers.hasRoomForSection()) {
        var hole = new Span(section.offset() + pages.offset(), pages.size());
        return new PeCut(
            withDebugDataMoved(base, headers, hole), split(headers, section, pages), hole);
      }
    }
    return new PeCut(base, headers, new Span(0, 0));
  }

  /** The bytes from one offset of the cut file up to another. */
  Content between(long from, long to) throws FormatException {
    if (hole.offset() <= from) {
      return base.between(from + hole.size(), to + hole.size());
    }
    return new Sequence()
        .add(base.between(from, hole.offset()))
        .add(base.between(hole.end(), to + hole.size()));
  }

  private static PeHeaders split(PeHeaders headers, PeHeaders.Section whole, Span pages)
      throws FormatException {
    int index = headers.sections().indexOf(whole);
    var result = headers.withSectionRepeated(index);
    var sections = result.sections();
    sections.get(index).resize(pages.end(), pages.offset());
    var rest = sections.get(index + 1);
    rest.resize(whole.memorySize() - pages.end(), whole.fileSize() - pages.end());
    rest.move(whole.address() + pages.end(), whole.offset() + pages.offset());
    for (var later : sections.subList(index + 2, sections.size())) {
      if (later.offset() > whole.offset()) {
        later.move(later.address(), later.offset() - pages.size());
      }
    }
    result.grow(PeHeaders.INITIALIZED_DATA_SIZE, -pages.size());
    return result;
  }

  /** The debug directory is the one table that points into the file and not into memory. */
  private static BinaryFile withDebugDataMoved(BinaryFile base, PeHeaders headers, Span hole)
      throws IOException {
    long size = headers.optional().u32(PeHeaders.DEBUG + 4);
    if (size == 0) {
      return base;
    }
    long offset = headers.offsetOf(headers.optional().u32(PeHeaders.DEBUG), size);
    var entries = base.read(offset, size);
    for (long at = DEBUG_DATA_OFFSET; at < size; at += DEBUG_ENTRY_SIZE) {
      if (entries.u32(at) >= hole.end()) {
        entries.setU32(at, entries.u32(at) - hole.size());
      }
    }
    return base.with(offset, entries.toBytes());
  }
}
