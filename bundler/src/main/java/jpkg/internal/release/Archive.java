package jpkg.internal.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import jpkg.internal.fetch.Platform;
import jpkg.internal.format.container.ReleaseMark;
import jpkg.internal.vfs.Content;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;

/**
 * One executable and its notices, in the kind of archive that its platform opens unaided. Times,
 * owners and modes are fixed, so the archive repeats as the executable does.
 */
public record Archive(Path executable, Platform.Os os) {
  static final String NOTICES = "THIRD-PARTY-NOTICES.txt";
  private static final int BUFFER_SIZE = 64 << 10;

  private record ArchivedFile(String name, int mode, Content content) {}

  /** Beside the executable, and named after it. */
  public Path path() {
    return executable.resolveSibling(
        isZip() ? name().replaceFirst("(?i)\\.exe$", "") + ".zip" : name() + ".tar.gz");
  }

  /** Writes the archive and closes the stream. */
  public void write(Content program, List<String> notices, OutputStream out) throws IOException {
    var lineEnd = isZip() ? "\r\n" : "\n";
    var text = (String.join(lineEnd, notices) + lineEnd).getBytes(UTF_8);
    var members =
        List.of(
            new ArchivedFile(name(), 0100755, program),
            new ArchivedFile(NOTICES, 0100644, Content.of(text)));
    var time = LocalDateTime.of(2000, 1, 1, 0, 0);
    var buffered = new BufferedOutputStream(out, BUFFER_SIZE);
    if (isZip()) {
      writeZip(members, time, buffered);
    } else {
      writeTarGz(members, time, buffered);
    }
  }

  private String name() {
    return String.valueOf(executable.getFileName());
  }

  private boolean isZip() {
    return os == Platform.Os.WINDOWS;
  }

  private static void writeZip(List<ArchivedFile> members, LocalDateTime time, OutputStream out)
      throws IOException {
    try (var zip = new ZipOutputStream(out)) {
      zip.setComment(ReleaseMark.COMMENT);
      for (var member : members) {
        var entry = new ZipEntry(member.name());
        entry.setTimeLocal(time);
        zip.putNextEntry(entry);
        member.content().writeTo(Channels.newChannel(zip));
      }
    }
  }

  private static void writeTarGz(List<ArchivedFile> members, LocalDateTime time, OutputStream out)
      throws IOException {
    var gzip = new GzipParameters();
    gzip.setComment(ReleaseMark.COMMENT);
    gzip.setBufferSize(BUFFER_SIZE);
    var blocks = new BufferedOutputStream(new GzipCompressorOutputStream(out, gzip), BUFFER_SIZE);
    try (var tar = new TarArchiveOutputStream(blocks, UTF_8.name())) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      tar.setAddPaxHeadersForNonAsciiNames(true);
      for (var member : members) {
        var entry = new TarArchiveEntry(member.name());
        entry.setMode(member.mode());
        entry.setSize(member.content().size());
        entry.setModTime(time.toInstant(ZoneOffset.UTC).toEpochMilli());
        tar.putArchiveEntry(entry);
        member.content().writeTo(Channels.newChannel(tar));
        tar.closeArchiveEntry();
      }
    }
  }
}
