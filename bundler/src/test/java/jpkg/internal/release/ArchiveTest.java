package jpkg.internal.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TimeZone;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipFile;
import jpkg.internal.fetch.Platform;
import jpkg.internal.fetch.Platform.Os;
import jpkg.internal.format.container.ReleaseMark;
import jpkg.internal.model.Archiving;
import jpkg.internal.model.Reporter;
import jpkg.internal.vfs.Content;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ArchiveTest {
  private static final String NAME = "süß tool-1.2-" + "long".repeat(30);

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "a-1.2, MACOS, AUTO, a-1.2.tar.gz",
    "a.EXE, WINDOWS, AUTO, a.zip",
    "a.exe, WINDOWS, XZ, a.tar.xz"
  })
  void isNamedAfterItsExecutable(String executable, Os os, Archiving kind, String name) {
    assertThat(archive(executable, os, kind).name()).isEqualTo(name);
  }

  @Test
  void tarHoldsARunnableProgramAndItsNotices() throws IOException {
    var file = write(NAME, Os.MACOS);

    try (var tar = new TarArchiveInputStream(new GZIPInputStream(Files.newInputStream(file)))) {
      var program = tar.getNextEntry();
      assertThat(program.getName()).isEqualTo(NAME);
      assertThat(program.getMode() & 0777).isEqualTo(0755);
      assertThat(program.getUserName()).isEmpty();
      assertThat(tar.readAllBytes()).asString(UTF_8).isEqualTo("program");
      assertThat(tar.getNextEntry().getName()).isEqualTo(Shelf.NOTICES);
      assertThat(tar.readAllBytes()).asString(UTF_8).isEqualTo("©\nterms\n");
    }
  }

  @Test
  void windowsGetsAZip() throws IOException {
    var file = write(NAME + ".EXE", Os.WINDOWS);

    try (var zip = new ZipFile(file.toFile())) {
      assertThat(zip.getInputStream(zip.getEntry(NAME + ".EXE"))).hasContent("program");
      assertThat(zip.getInputStream(zip.getEntry(Shelf.NOTICES)))
          .hasBinaryContent("©\nterms\n".getBytes(UTF_8));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"LINUX", "WINDOWS"})
  void bytesDoNotDependOnTheTimeZone(Os os) throws IOException {
    var zone = TimeZone.getDefault();
    var first = Files.readAllBytes(write(NAME, os));
    try {
      TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Chatham"));
      assertThat(write(NAME, os)).hasBinaryContent(first);
    } finally {
      TimeZone.setDefault(zone);
    }
  }

  @Test
  void onlyOurOwnArchivesAreRecognised() throws IOException {
    assertThat(ReleaseMark.isReleaseFile(write("a", Os.LINUX))).isTrue();
    assertThat(ReleaseMark.isReleaseFile(write("a", Os.WINDOWS))).isTrue();
    var other = folder.resolve("data.gz");
    try (var gzip = new GZIPOutputStream(Files.newOutputStream(other))) {
      gzip.write("data that an app reads".getBytes(UTF_8));
    }
    assertThat(ReleaseMark.isReleaseFile(other)).isFalse();
    assertThat(ReleaseMark.isReleaseFile(folder.resolve("missing"))).isFalse();
  }

  @Test
  void checksumsKeepEarlierFilesThatStillExist() throws IOException {
    var old = "a".repeat(64) + "  ";
    Files.createFile(folder.resolve("kept.zip"));
    Files.createFile(folder.resolve("again.zip"));
    var file = folder.resolve(Checksums.FILE_NAME);
    Files.writeString(
        file, "\uFEFF" + old + "kept.zip\r\n" + old + "gone.zip\n" + old + "again.zip");

    var shelf = new Shelf(folder, false);
    shelf.putSha256("again.zip", new byte[32]);
    var out = new ByteArrayOutputStream();
    Checksums.of(List.of(archive("again", Os.WINDOWS, Archiving.AUTO)), file)
        .maker()
        .write(shelf, out);
    assertThat(out.toByteArray())
        .asString(UTF_8)
        .isEqualTo("0".repeat(64) + "  again.zip\n" + old + "kept.zip\n");
  }

  private Artifact archive(String executable, Os os, Archiving kind) {
    var reporter = new Reporter((step, done, total) -> {}, OutputStream.nullOutputStream());
    return Archive.of(
        executable, new Platform(os, Platform.Arch.X64), kind, () -> folder, reporter);
  }

  private Path write(String name, Os os) throws IOException {
    var platform = new Platform(os, Platform.Arch.X64);
    Path file = folder.resolve(archive(name, os, Archiving.AUTO).name());
    var entries =
        List.of(
            Packed.program(name, Content.of("program".getBytes(UTF_8))),
            Packed.text(Shelf.NOTICES, "©\nterms\n"));
    Archiver.write(Archiver.usualFormat(platform), platform, entries, Files.newOutputStream(file));
    return file;
  }
}
