package jpkg.internal.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.util.ArrayDeque;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** The tar inside every archive, package and layer that has one. */
final class Tars {
  private Tars() {}

  /** Writes it whole, and closes the stream. */
  static void write(List<Packed> entries, OutputStream out) throws IOException {
    try (var tar = open(out)) {
      add(entries, tar);
    }
  }

  /** dpkg refuses POSIX's extended headers, and reads GNU's long names. */
  static void writeForDpkg(List<Packed> entries, OutputStream out) throws IOException {
    try (var tar = new TarArchiveOutputStream(out, UTF_8.name())) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
      add(entries, tar, "root");
    }
  }

  /** A member's name without dots for folders, and with no slash at either end. */
  static String normalize(String name) {
    var parts = new ArrayDeque<String>();
    for (String part : name.split("/", -1)) {
      if (part.equals("..")) {
        parts.pollLast();
      } else if (!part.isEmpty() && !part.equals(".")) {
        parts.add(part);
      }
    }
    return String.join("/", parts);
  }

  static TarArchiveOutputStream open(OutputStream out) {
    var tar = new TarArchiveOutputStream(out, UTF_8.name());
    tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
    tar.setAddPaxHeadersForNonAsciiNames(true);
    return tar;
  }

  static void add(List<Packed> entries, TarArchiveOutputStream tar) throws IOException {
    add(entries, tar, "");
  }

  private static void add(List<Packed> entries, TarArchiveOutputStream tar, String ownerName)
      throws IOException {
    for (Packed each : entries) {
      var entry =
          each.link().isEmpty()
              ? new TarArchiveEntry(each.name())
              : new TarArchiveEntry(each.name(), TarConstants.LF_SYMLINK);
      entry.setLinkName(each.link());
      entry.setMode(each.mode());
      entry.setIds(each.owner(), each.owner());
      entry.setNames(ownerName, ownerName);
      entry.setSize(each.content().size());
      entry.setModTime(Packed.TIME_MILLIS);
      tar.putArchiveEntry(entry);
      each.content().writeTo(Channels.newChannel(tar));
      tar.closeArchiveEntry();
    }
  }
}
