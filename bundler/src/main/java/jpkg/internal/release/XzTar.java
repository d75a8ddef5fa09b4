package jpkg.internal.release;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import jpkg.internal.fetch.Platform;
import jpkg.internal.format.container.ReleaseMark;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.tukaani.xz.ARM64Options;
import org.tukaani.xz.FilterOptions;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.X86Options;
import org.tukaani.xz.XZOutputStream;

/** A tar.xz, with the filter that makes the calls in a CPU's machine code look alike. */
final class XzTar {
  private XzTar() {}

  static void write(List<Packed> entries, Platform.Arch cpu, OutputStream out) throws IOException {
    // xz has no place for a comment, so the tar's own comes first, in a block that is only stored.
    var stored = new LZMA2Options();
    stored.setMode(LZMA2Options.MODE_UNCOMPRESSED);
    var comment =
        new TarArchiveEntry("pax_global_header", TarConstants.LF_PAX_GLOBAL_EXTENDED_HEADER);
    comment.setModTime(Packed.TIME_MILLIS);
    comment.addPaxHeader("comment", ReleaseMark.COMMENT);

    var xz = new XZOutputStream(out, stored);
    try (var tar = Tars.open(xz)) {
      tar.putArchiveEntry(comment);
      xz.endBlock();
      FilterOptions code = cpu == Platform.Arch.X64 ? new X86Options() : new ARM64Options();
      xz.updateFilters(new FilterOptions[] {code, new LZMA2Options()});
      Tars.add(entries, tar);
    }
  }
}
