package jpkg.internal.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.time.ZoneId;
import java.util.List;
import jpkg.internal.format.container.ReleaseMark;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;

/** A zip for Linux or macOS. It has modes and links, which the JDK's writer can't record. */
final class UnixZip {
  private UnixZip() {}

  /** Writes it whole, and closes the stream. */
  static void write(List<Packed> entries, OutputStream out) throws IOException {
    try (var zip = new ZipArchiveOutputStream(out)) {
      zip.setComment(ReleaseMark.COMMENT);
      for (Packed each : entries) {
        var entry = new ZipArchiveEntry(each.name());
        // A zip holds local time, so the writer takes the zone out again.
        entry.setTime(Packed.TIME.atZone(ZoneId.systemDefault()).toInstant().toEpochMilli());
        entry.setUnixMode(each.mode());
        zip.putArchiveEntry(entry);
        if (each.link().isEmpty()) {
          each.content().writeTo(Channels.newChannel(zip));
        } else {
          zip.write(each.link().getBytes(UTF_8));
        }
        zip.closeArchiveEntry();
      }
    }
  }
}
