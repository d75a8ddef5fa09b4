package jpkg.internal.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.time.ZoneId;
import java.util.List;
import jpkg.internal.fetch.Platform;
import jpkg.internal.format.container.ReleaseMark;
import jpkg.internal.model.ReleaseFormat;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;

/** Writes archives that hold no time, user or path of this machine. Each closes its stream. */
final class Archiver {
  private static final int BUFFER_SIZE = 64 << 10;

  private Archiver() {}

  static void write(ReleaseFormat format, Platform platform, List<Packed> entries, OutputStream out)
      throws IOException {
    switch (format) {
      case ZIP -> zip(entries, out);
      case TAR_XZ -> XzTar.write(entries, platform.arch(), buffered(out));
      default -> tar(entries, gzip(out));
    }
  }

  /** What a platform opens unaided. */
  static ReleaseFormat usualFormat(Platform platform) {
    return platform.os() == Platform.Os.WINDOWS ? ReleaseFormat.ZIP : ReleaseFormat.TAR_GZ;
  }

  static OutputStream gzip(OutputStream out) throws IOException {
    var gzip = new GzipParameters();
    gzip.setComment(ReleaseMark.COMMENT);
    gzip.setBufferSize(BUFFER_SIZE);
    return new GzipCompressorOutputStream(buffered(out), gzip);
  }

  static void tar(List<Packed> entries, OutputStream out) throws IOException {
    Tars.write(entries, buffered(out));
  }

  private static void zip(List<Packed> entries, OutputStream out) throws IOException {
    try (var zip = new ZipArchiveOutputStream(buffered(out))) {
      zip.setComment(ReleaseMark.COMMENT);
      for (Packed each : entries) {
        var entry = new ZipArchiveEntry(each.name());
        // A zip holds local time, so the writer takes the zone out again.
        entry.setTime(Packed.TIME.atZone(ZoneId.systemDefault()).toInstant().toEpochMilli());
        entry.setUnixMode(each.mode());
        zip.putArchiveEntry(entry);
        each.content().writeTo(Channels.newChannel(zip));
        zip.write(each.link().getBytes(UTF_8));
        zip.closeArchiveEntry();
      }
    }
  }

  private static OutputStream buffered(OutputStream out) {
    return new BufferedOutputStream(out, BUFFER_SIZE);
  }
}
