package jpkg.internal.walker.jvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.jvm.JarManifest;
import jpkg.internal.vfs.Content;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;

/** Opens jars on disk, and says what is wrong with those that can't be read. */
final class JarFiles {
  /** More than any class or manifest. What claims to be larger is not read to its end. */
  static final int LARGEST_MEMBER = 16 << 20;

  interface Reader<T> {
    T read(ZipFile jar) throws IOException;
  }

  private JarFiles() {}

  static <T> T read(Path file, Reader<T> reader) throws IOException {
    try (var jar = new ZipFile(file.toFile())) {
      return reader.read(jar);
    } catch (ZipException | EOFException | IllegalArgumentException e) {
      throw new Failure(
          Finding.error(
                  DiagnosticId.BAD_JAR,
                  "this is not a jar, or it is damaged (" + e.getMessage() + ")",
                  "Build or download it again.")
              .at(file.toString()));
    }
  }

  static JarManifest manifest(Path file) throws IOException {
    return read(
        file,
        jar -> {
          var entry = jar.stream().filter(JarFiles::isManifest).findFirst();
          return entry.isEmpty()
              ? JarManifest.empty()
              : JarManifest.parse(
                  jar.getInputStream(entry.get()).readNBytes(LARGEST_MEMBER), file.toString());
        });
  }

  static boolean isMeantAsJar(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return file.toString().endsWith(".jar")
          || new String(in.readNBytes(2), ISO_8859_1).equals("PK");
    }
  }

  static boolean isManifest(ZipEntry entry) {
    return entry.getName().equalsIgnoreCase(JarManifest.PATH);
  }

  /** The jar with another manifest. */
  static Content withManifest(Path file, byte[] manifest) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var in = org.apache.commons.compress.archivers.zip.ZipFile.builder().setPath(file).get();
        var out = new ZipArchiveOutputStream(bytes)) {
      var entry = new ZipArchiveEntry(JarManifest.PATH);
      // Zip holds local time, so this is the same in every zone.
      entry.setTime(
          LocalDate.of(2000, 1, 1).atStartOfDay(ZoneId.systemDefault()).toInstant().toEpochMilli());
      out.putArchiveEntry(entry);
      out.write(manifest);
      out.closeArchiveEntry();
      in.copyRawEntries(out, other -> !isManifest(other));
    }
    return Content.of(bytes.toByteArray());
  }
}
