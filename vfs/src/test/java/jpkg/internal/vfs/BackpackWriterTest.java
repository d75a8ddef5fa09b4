package jpkg.internal.vfs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class BackpackWriterTest {
  @TempDir Path folder;

  /** Every number here comes from docs/backpack-format.md. Executables depend on them. */
  @Test
  void writesVersionTwoAsSpecified() throws Exception {
    var tree = new FileTree().file("d/f", text("hi"), true).link("l", "d/f");
    byte[] bytes = new byte[186];
    var expected = Format.view(bytes);
    expected.put("JPKGPACK".getBytes(UTF_8)).putInt(2).putInt(4).putInt(1).putInt(6);
    expected.putInt(-1).putInt(186).position(64);
    expected.putInt(0).putShort((short) 0).putShort((short) 040755).putInt(1).putInt(2);
    expected.putInt(0).putShort((short) 1).putShort((short) 040755).putInt(3).putInt(1);
    expected.putInt(1).putShort((short) 1).putShort((short) 0120777).putInt(2).putInt(3);
    expected.putInt(5).putShort((short) 1).putShort((short) 0100755).putInt(0).putInt(-1);
    var sha256 = MessageDigest.getInstance("SHA-256");
    expected.putInt(184).putInt(2).putInt(2).putInt(0).put(sha256.digest("hi".getBytes(UTF_8)));
    expected.put("dld/ff\0\0hi".getBytes(UTF_8));
    sha256.update(bytes, 0, 32);
    byte[] digest = sha256.digest(Arrays.copyOfRange(bytes, 64, 182));
    expected.put(32, digest);

    try (var writer = new BackpackWriter(Compression.NONE)) {
      Backpack backpack = writer.write(tree);
      assertThat(backpack.readAll()).isEqualTo(bytes);
      assertThat(backpack.digest()).isEqualTo(HexFormat.of().formatHex(digest));
    }
  }

  @Test
  void storesEqualFilesOnce() throws IOException {
    Content first = Content.of(noise(10_000));
    Content second = Content.of(noise(10_000));
    try (var writer = new BackpackWriter(Compression.NONE)) {
      Backpack backpack =
          writer.write(new FileTree().file("a", first, false).file("b", second, true));
      assertThat(backpack.size()).isLessThan(10_300);
      assertThat(backpack.shareOf(first)).isEqualTo(10_000);
      assertThat(backpack.shareOf(second)).isZero();
    }
  }

  @Test
  void tellsAFileFromItsOwnCompressedBytes() throws IOException {
    Content plain = text("again and ".repeat(9));
    byte[] alone = Packs.write(new FileTree().file("a", plain, false), Compression.ZSTD);
    int stored = (int) Packs.open(alone).find("a").orElseThrow().storedSize();
    byte[] frame = Arrays.copyOfRange(alone, alone.length - stored, alone.length);

    var both = new FileTree().file("a", plain, false).file("a.zst", Content.of(frame), false);
    BackpackReader reader = Packs.open(Packs.write(both, Compression.ZSTD));
    assertThat(reader.read("a")).isEqualTo(plain.readAll());
    assertThat(reader.read("a.zst")).isEqualTo(frame);
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "ZSTD"})
  void compressesOnlyWhatShrinks(Compression compression) throws IOException {
    for (int size : new int[] {4000, 3 << 20}) {
      byte[] digits = HexFormat.of().formatHex(noise(size / 2)).getBytes(UTF_8);
      var tree = new FileTree();
      tree.file("digits", Content.of(digits), false).file("noise", Content.of(noise(size)), false);
      try (var writer = new BackpackWriter(compression, 300_000)) {
        BackpackReader reader = Packs.open(writer.write(tree).readAll());
        assertThat(reader.find("digits").orElseThrow().storedSize()).isLessThan(size * 2L / 3);
        assertThat(reader.find("noise").orElseThrow().storedSize()).isEqualTo(size);
        assertThat(reader.read("digits")).isEqualTo(digits);
        assertThat(reader.read("noise")).isEqualTo(noise(size));
      }
    }
  }

  @Test
  void smallFilesThatAreAlikeShareAReproducibleDictionary() throws IOException {
    String licence = HexFormat.of().formatHex(noise(500));
    var onDisk = new FileTree();
    var generated = new FileTree();
    for (int i = 0; i < 300; i++) {
      Path file = Files.writeString(folder.resolve(i + ".js"), licence + "\nexports.n = " + i);
      onDisk.file(i + ".js", Content.of(file), false);
      generated.file(i + ".js", Content.of(Files.readAllBytes(file)), false);
    }
    byte[] bytes = Packs.write(onDisk, Compression.ZSTD);

    assertThat(bytes.length).isLessThan(Packs.write(generated, Compression.ZSTD).length / 3);
    assertThat(bytes).isEqualTo(Packs.write(onDisk, Compression.ZSTD));
    assertThat(Packs.open(bytes).read("7.js"))
        .asString(UTF_8)
        .isEqualTo(licence + "\nexports.n = 7");
  }

  @Test
  void readsAContentOnceForAllTargets() throws IOException {
    var shared = new Counted(100);
    try (var writer = new BackpackWriter(Compression.GZIP)) {
      for (String target : new String[] {"linux", "win"}) {
        writer
            .write(new FileTree().file("a", shared, false).file("b", text(target), false))
            .readAll();
      }
    }
    assertThat(shared.reads).hasValue(1);
  }

  @Test
  void refusesFourGibibytesWithoutReadingThem() throws IOException {
    var half = new Counted(1L << 31);
    try (var writer = new BackpackWriter(Compression.ZSTD)) {
      var tree = new FileTree().file("a", half, false).file("b", half, false);
      assertThatThrownBy(() -> writer.write(tree)).hasMessageContaining("4 GiB");
    }
    assertThat(half.reads).hasValue(0);
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 2 << 20})
  void noticesAFileThatChangesBeforeOrAfterHashing(int size) throws IOException {
    Path file = Files.write(folder.resolve("log"), new byte[size]);
    var tree = new FileTree().file("log", Content.of(file), false);
    try (var early = new BackpackWriter(Compression.NONE, 0);
        var late = new BackpackWriter(Compression.NONE, 0)) {
      Backpack hashed = early.write(tree);
      Files.setLastModifiedTime(Files.write(file, noise(size)), FileTime.fromMillis(0));

      assertThatThrownBy(hashed::readAll).isInstanceOf(FileChangedException.class);
      assertThatThrownBy(() -> late.write(tree)).isInstanceOf(FileChangedException.class);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "/a", "b/", "b//c", "../a", "b/./c", "file", "file/below", "folder"})
  void refusesPathsThatAreMalformedOrTaken(String path) {
    var tree = new FileTree().file("file", text(""), false).folder("folder");
    assertThatThrownBy(() -> tree.file(path, text(""), false))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void namesTheVersionOfALaterFormat() throws IOException {
    byte[] bytes = Packs.write(new FileTree(), Compression.NONE);
    bytes[8] = 3;
    assertThatThrownBy(() -> Packs.open(bytes)).hasMessageContaining("version is 3");
  }

  private static Content text(String text) {
    return Content.of(text.getBytes(UTF_8));
  }

  private static byte[] noise(int size) {
    byte[] bytes = new byte[size];
    new Random(size).nextBytes(bytes);
    return bytes;
  }

  private record Counted(long size, AtomicInteger reads) implements Content {
    Counted(long size) {
      this(size, new AtomicInteger());
    }

    @Override
    public void writeTo(WritableByteChannel out) throws IOException {
      reads.incrementAndGet();
      Content.of(new byte[(int) size]).writeTo(out);
    }
  }
}
