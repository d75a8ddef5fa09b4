package jpkg.internal.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import jpkg.internal.fetch.Digests;
import jpkg.internal.vfs.Content;
import org.apache.commons.compress.archivers.ar.ArArchiveEntry;
import org.apache.commons.compress.archivers.ar.ArArchiveOutputStream;

/** Writes a Debian package: an ar archive of a version, the control files and the data. */
final class DebWriter {
  private DebWriter() {}

  /** {@code control} has the text of the control file and of each script, by name. */
  static void write(Map<String, String> control, List<Packed> files, Path scratch, OutputStream out)
      throws IOException {
    var controlFiles = new ArrayList<Packed>();
    control.forEach(
        (name, text) ->
            controlFiles.add(
                name.equals("control")
                    ? Packed.text(name, text)
                    : Packed.program(name, bytes(text))));
    controlFiles.add(Packed.text("md5sums", md5sums(files)));
    try (var ar = new ArArchiveOutputStream(out)) {
      add(ar, "debian-binary", bytes("2.0\n"));
      addTar(ar, "control.tar.gz", controlFiles, scratch);
      addTar(ar, "data.tar.gz", files, scratch);
    }
  }

  /** In KiB, as dpkg reckons it: each file rounded up, and one for a folder or a link. */
  static long installedSize(List<Packed> files) {
    return withFolders(files).stream()
        .mapToLong(file -> Math.max(1, (file.content().size() + 1023) / 1024))
        .sum();
  }

  private static String md5sums(List<Packed> files) throws IOException {
    var lines = new StringBuilder();
    for (Packed file : files) {
      if (file.link().isEmpty()) {
        var hash = Digests.start("MD5");
        file.content()
            .writeTo(
                Channels.newChannel(new DigestOutputStream(OutputStream.nullOutputStream(), hash)));
        lines.append(HexFormat.of().formatHex(hash.digest()) + "  " + file.name() + "\n");
      }
    }
    return lines.toString();
  }

  /** dpkg makes no folder that the package doesn't list. */
  private static List<Packed> withFolders(List<Packed> files) {
    var entries = new ArrayList<Packed>();
    var listed = new HashSet<String>();
    for (Packed file : Packed.under(".", files)) {
      String name = file.name();
      for (int slash = name.indexOf('/'); slash >= 0; slash = name.indexOf('/', slash + 1)) {
        if (listed.add(name.substring(0, slash))) {
          entries.add(Packed.folder(name.substring(0, slash), 0));
        }
      }
      entries.add(file);
    }
    return entries;
  }

  /** A member's size comes before it, so the tar passes through a file. */
  private static void addTar(
      ArArchiveOutputStream ar, String name, List<Packed> files, Path scratch) throws IOException {
    Path tar = scratch.resolve(name);
    Tars.writeForDpkg(withFolders(files), Archiver.gzip(Files.newOutputStream(tar)));
    add(ar, name, Content.of(tar));
    Files.delete(tar);
  }

  private static void add(ArArchiveOutputStream ar, String name, Content content)
      throws IOException {
    ar.putArchiveEntry(
        new ArArchiveEntry(name, content.size(), 0, 0, 0100644, Packed.TIME_MILLIS / 1000));
    content.writeTo(Channels.newChannel(ar));
    ar.closeArchiveEntry();
  }

  private static Content bytes(String text) {
    return Content.of(text.getBytes(UTF_8));
  }
}
