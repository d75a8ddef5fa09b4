package jpkg.samples;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.StockNode;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the packagers of Linux systems do to an executable. */
@Tag("platforms")
class ElfToolsIT {
  private static final String APP =
      """
      -- main.js --
      console.log(new Date(0).toLocaleDateString('en', { dateStyle: 'long', timeZone: 'UTC' }));
      -- debian/control --
      Source: app
      """;

  @TempDir Path scratch;

  // Node 26 is position-independent, and the others are not.
  @ParameterizedTest
  @CsvSource({"node22-linux, en", "node24-linux, all", "node26-linux, en"})
  void toolsReadItAndStripLeavesItWhole(String target, String locales) throws IOException {
    Path app = Txtar.write(scratch.resolve("app"), APP);
    Path executable =
        Jpkg.build(app.resolve("main.js"), target, scratch.resolve("whole"), "--locales", locales);

    assertThat(libraries(executable)).isNotEmpty().isEqualTo(libraries(StockNode.binary(target)));
    assertThat(Command.of("readelf", "-lSdV", executable).run().succeeded().err()).isEmpty();
    assertThat(whatDetectLibcReads(executable)).contains("/ld-linux");
    assertThat(Command.of("dpkg-shlibdeps", "-O", executable).in(app).run().succeeded().out())
        .contains("libc6 (>=", "libstdc++6");

    for (String strip : List.of("strip", "llvm-strip")) {
      Path stripped = scratch.resolve(strip);
      assertThat(Command.of(strip, "-o", stripped, executable).run().succeeded().err()).isEmpty();
      assertThat(Sandbox.in(scratch).command(stripped).run().succeeded().out())
          .isEqualTo("January 1, 1970\n");
    }
    Jpkg.command("inspect", scratch.resolve("strip")).run().succeeded();
  }

  @Test
  void patchelfLeavesItWhole() throws IOException {
    Path app = Txtar.write(scratch.resolve("app"), APP);
    Path executable = Jpkg.build(app.resolve("main.js"), "node24-linux", scratch.resolve("whole"));
    Command.of("patchelf", "--set-rpath", "/opt/lib", executable).run().succeeded();
    assertThat(Sandbox.in(scratch).command(executable).run().succeeded().out())
        .isEqualTo("January 1, 1970\n");
  }

  private static String whatDetectLibcReads(Path file) throws IOException {
    try (var in = Files.newInputStream(file)) {
      return new String(in.readNBytes(2048), ISO_8859_1);
    }
  }

  private static List<String> libraries(Path file) throws IOException {
    String headers = Command.of("objdump", "-p", file).run().succeeded().out();
    return headers.lines().filter(line -> line.contains("NEEDED")).toList();
  }
}
