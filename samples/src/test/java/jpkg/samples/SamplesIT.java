package jpkg.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import jpkg.samples.harness.Apps;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.Trees;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sample apps do what their comments say. */
class SamplesIT {
  @TempDir Path scratch;

  @Test
  void helloBuildsForThreePlatforms() throws IOException {
    Sandbox sandbox = Sandbox.in(scratch);
    Jpkg.command("build", Apps.SAMPLES.resolve("hello"), "--targets", "linux,macos,win")
        .in(sandbox.cwd())
        .run()
        .succeeded();
    assertThat(sandbox.cwd().toFile().list())
        .containsExactlyInAnyOrder("hello-linux", "hello-macos", "hello-win.exe");
  }

  @Test
  void hello() throws IOException {
    assertThat(packaged("hello").args("Ada").run().succeeded().out()).isEqualTo("Hello, Ada!\n");
  }

  @Test
  void assets() throws IOException {
    assertThat(packaged("assets").args("de", "Zoë").run().succeeded().out())
        .isEqualTo("Grüß dich, Zoë! Komm doch am Freitag zum Essen.\n");
  }

  @Test
  void workers() throws IOException {
    assertThat(packaged("workers").args(10_000).run().succeeded().out())
        .isEqualTo("1229 primes below 10000\n");
  }

  @Test
  void addon() throws IOException {
    // The check value that defines CRC-32C.
    assertThat(packaged("addon").stdin("123456789").run().succeeded().out())
        .isEqualTo("e3069283\n");
  }

  private Command packaged(String sample) throws IOException {
    Path app = Apps.install(sample, scratch.resolve(sample));
    Path executable = Jpkg.build(app, "host", scratch.resolve("packaged"));
    Trees.delete(app);
    return Sandbox.in(scratch).command(executable);
  }
}
