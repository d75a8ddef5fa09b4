package jpkg.internal.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import jpkg.internal.vfs.Content;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExecutableFormatTest {
  private static final Slot SLOT = new Slot("CARGO", "HOLD");
  private static final int MUTATIONS = 1500;

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void payloadIsFoundWholeAndAligned(TinyBase base) throws IOException {
    for (int size : new int[] {1, 4, 7, 511, 16384, 16385, 600_001}) {
      var payload = new byte[size];
      new Random(size).nextBytes(payload);
      var executable = embed(base.bytes(), payload);
      var file = TinyBase.write(executable, folder.resolve("out"));

      var span = find(file).orElseThrow();
      assertThat(Files.size(file)).isEqualTo(executable.size());
      assertThat(span.offset() % ExecutableFormat.PAYLOAD_ALIGNMENT).isZero();
      assertThat(BinaryFile.of(file).read(span.offset(), span.size()).toBytes()).isEqualTo(payload);
    }
  }

  @ParameterizedTest
  @EnumSource
  void baseHoldsNoPayload(TinyBase base) throws IOException {
    assertThat(find(base.writeTo(folder.resolve("base")))).isEmpty();
  }

  @Test
  void onlySymbolsAndVoidSignaturesAreDropped() throws IOException {
    assertThat(text(TinyBase.ELF)).doesNotContain(TinyBase.LOCAL_SYMBOL);
    assertThat(text(TinyBase.MACH_O)).contains("_exported").doesNotContain(TinyBase.LOCAL_SYMBOL);
    assertThat(text(TinyBase.PE)).contains("manifest", "relocations").doesNotContain("signature");
  }

  @Test
  void elfNamesItsInterpreterRightBehindItsProgramHeaders() throws IOException {
    var file = BinaryFile.of(Files.write(folder.resolve("app"), packaged(TinyBase.ELF)));
    var segments = ElfSegment.readAll(file, file.read(0, ElfWriter.HEADER_SIZE));
    var interpreter = segments.get(1);

    assertThat(interpreter.offset()).isEqualTo(segments.get(0).inFile().end());
    assertThat(file.read(interpreter.offset(), interpreter.size()).text(0)).isEqualTo("/lib/ld.so");
  }

  @Test
  void elfOfTheFirstReleaseStillOpens() throws IOException {
    var file = folder.resolve("old");
    try (var in = new GZIPInputStream(getClass().getResourceAsStream("elf-0.1.0.gz"))) {
      Files.copy(in, file);
    }
    var span = find(file).orElseThrow();
    assertThat(BinaryFile.of(file).read(span.offset(), span.size()).toBytes())
        .asString(ISO_8859_1)
        .isEqualTo("payload");
  }

  @Test
  void machOWithNoRoomInItsHeaderIsRefused() throws IOException {
    var base = new Struct(TinyBase.MACH_O.bytes());
    base.setU32(32 + LoadCommands.SEGMENT_SIZE + LoadCommands.SECTION_OFFSET, 400);
    assertThatThrownBy(() -> embed(base.toBytes(), new byte[1]))
        .isInstanceOf(FormatException.class)
        .hasMessageContaining("no room");
  }

  @ParameterizedTest
  @EnumSource
  void fileThatLacksItsLastByteIsRefused(TinyBase base) throws IOException {
    var whole = packaged(base);
    var file = Files.write(folder.resolve("cut"), Arrays.copyOf(whole, whole.length - 1));
    assertThatThrownBy(() -> find(file)).isInstanceOf(FormatException.class);
  }

  @ParameterizedTest
  @EnumSource
  void damagedBaseIsRefusedOrWrittenAsPlanned(TinyBase base) throws IOException {
    var random = new Random(1);
    int refused = 0;
    for (int i = 0; i < MUTATIONS; i++) {
      try {
        var executable = embed(mutate(base.bytes(), random), new byte[5]);
        if (executable.size() < 1 << 20) {
          assertThat(TinyBase.write(executable, folder.resolve("out"))).hasSize(executable.size());
        }
      } catch (FormatException expected) {
        refused++;
      }
    }
    assertThat(refused).isBetween(1, MUTATIONS - 1);
  }

  @ParameterizedTest
  @EnumSource
  void damagedOutputNeverYieldsASpanOutsideIt(TinyBase base) throws IOException {
    var whole = packaged(base);
    var random = new Random(2);
    int refused = 0;
    for (int i = 0; i < MUTATIONS; i++) {
      try {
        var file = Files.write(folder.resolve("damaged"), mutate(whole, random));
        find(file).ifPresent(span -> assertThat(span.end()).isBetween(0L, (long) whole.length));
      } catch (FormatException expected) {
        refused++;
      }
    }
    assertThat(refused).isBetween(1, MUTATIONS - 1);
  }

  /** Changes a few bytes in or near real fields, and not in the long runs of padding. */
  private static byte[] mutate(byte[] original, Random random) {
    var bytes = original.clone();
    for (int left = 1 + random.nextInt(4); left > 0; ) {
      int at = random.nextInt(bytes.length);
      if (original[at] != 0) {
        int[] values = {0, 1, 0x7F, 0x80, 0xFF, random.nextInt()};
        int near = Math.min(Math.max(4, at + random.nextInt(8)), bytes.length - 1);
        bytes[near] = (byte) values[random.nextInt(values.length)];
        left--;
      }
    }
    return bytes;
  }

  private String text(TinyBase base) throws IOException {
    return new String(packaged(base), ISO_8859_1);
  }

  private byte[] packaged(TinyBase base) throws IOException {
    var file = TinyBase.write(embed(base.bytes(), new byte[5]), folder.resolve("out"));
    return Files.readAllBytes(file);
  }

  private Executable embed(byte[] base, byte[] payload) throws IOException {
    var file = BinaryFile.of(Files.write(folder.resolve("base"), base));
    var format = ExecutableFormats.of(file).orElseThrow();
    return format.embed(file, new ScanCache(folder), SLOT, Content.of(payload), Branding.of("app"));
  }

  private static Optional<Span> find(Path path) throws IOException {
    var file = BinaryFile.of(path);
    return ExecutableFormats.of(file).orElseThrow().find(file, SLOT);
  }
}
