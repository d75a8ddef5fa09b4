package jpkg.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jpkg.samples.harness.Apps;
import jpkg.samples.harness.Jpkg;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EarlierOutputsIT {
  @Test
  void neverShipWhateverTheyAreCalled(@TempDir Path scratch) throws IOException {
    Path app = Apps.install("hello", scratch.resolve("app"));
    Path first = Jpkg.build(app, "host", app.resolve("release/first"), "--archive");
    Path renamed = Files.move(first, app.resolve("data.bin"));
    assertThat(app.resolve("release/SHA256SUMS")).exists();

    Path second = Jpkg.build(app, "host", scratch.resolve("first"));

    assertThat(Files.mismatch(renamed, second)).as("offset of the first difference").isEqualTo(-1);
  }
}
