package jpkg.internal.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.ar.ArArchiveEntry;
import org.apache.commons.compress.archivers.ar.ArArchiveInputStream;
import org.apache.commons.compress.archivers.ar.ArArchiveOutputStream;
import org.vafer.jdeb.Compression;
import org.vafer.jdeb.DataConsumer;
import org.vafer.jdeb.DataProducer;
import org.vafer.jdeb.DebMaker;
import org.vafer.jdeb.PackagingException;
import org.vafer.jdeb.shaded.commons.compress.archivers.tar.TarArchiveEntry;
import org.vafer.jdeb.shaded.commons.compress.archivers.tar.TarConstants;

/** Has jdeb make a package. */
final class DebWriter {
  private DebWriter() {}

  static void write(Map<String, String> control, List<Packed> files, Path scratch, OutputStream out)
      throws IOException {
    Path controlFolder = Files.createDirectory(scratch.resolve("control"));
    for (var file : control.entrySet()) {
      Files.writeString(controlFolder.resolve(file.getKey()), file.getValue());
    }
    Path deb = scratch.resolve("package.deb");
    DataProducer data = consumer -> produce(files, scratch.resolve("member"), consumer);
    var maker = new DebMaker(new Silence(), List.of(data), List.of());
    maker.setControl(new SortedFolder(controlFolder));
    maker.setDeb(deb.toFile());
    maker.setEncoding(UTF_8);
    maker.setOutputTimestampMs(Packed.TIME_MILLIS);
    try {
      maker.createDeb(Compression.GZIP);
    } catch (PackagingException e) {
      throw new IOException(
          String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage()), e);
    }
    copyWithMark(deb, out);
    Files.delete(deb);
  }

  /** A deb has no place for a comment but the gzip header of a member, so one is packed anew. */
  private static void copyWithMark(Path deb, OutputStream out) throws IOException {
    try (var from = new ArArchiveInputStream(new BufferedInputStream(Files.newInputStream(deb)));
        var to = new ArArchiveOutputStream(out)) {
      for (var member = from.getNextEntry(); member != null; member = from.getNextEntry()) {
        InputStream content = from;
        long size = member.getSize();
        if (member.getName().equals("control.tar.gz")) {
          var marked = new ByteArrayOutputStream();
          try (var gzip = Archiver.gzip(marked)) {
            new GZIPInputStream(new ByteArrayInputStream(from.readAllBytes())).transferTo(gzip);
          }
          content = new ByteArrayInputStream(marked.toByteArray());
          size = marked.size();
        }
        to.putArchiveEntry(
            new ArArchiveEntry(
                member.getName(), size, 0, 0, member.getMode(), member.getLastModified()));
        content.transferTo(to);
        to.closeArchiveEntry();
      }
    }
  }

  /** jdeb adds the folders. It pulls from streams, so each content passes through a file. */
  private static void produce(List<Packed> files, Path copy, DataConsumer consumer)
      throws IOException {
    for (Packed file : files) {
      boolean isLink = !file.link().isEmpty();
      var entry =
          new TarArchiveEntry(
              file.name(), isLink ? TarConstants.LF_SYMLINK : TarConstants.LF_NORMAL);
      entry.setNames("root", "root");
      entry.setMode(file.mode());
      entry.setLinkName(file.link());
      entry.setSize(file.content().size());
      entry.setModTime(Packed.TIME_MILLIS);
      if (isLink) {
        consumer.onEachLink(entry);
        continue;
      }
      try (var channel = Channels.newChannel(Files.newOutputStream(copy))) {
        file.content().writeTo(channel);
      }
      try (var in = Files.newInputStream(copy)) {
        consumer.onEachFile(in, entry);
      }
    }
  }

  /** jdeb packs control files in the order of their listing, which differs from disk to disk. */
  private static final class SortedFolder extends File {
    private static final long serialVersionUID = 1;

    SortedFolder(Path folder) {
      super(folder.toString());
    }

    @Override
    public File[] listFiles() {
      return Arrays.stream(super.listFiles()).sorted().toArray(File[]::new);
    }
  }

  private static final class Silence implements org.vafer.jdeb.Console {
    @Override
    public void debug(String message) {}

    @Override
    public void info(String message) {}

    @Override
    public void warn(String message) {}
  }
}
