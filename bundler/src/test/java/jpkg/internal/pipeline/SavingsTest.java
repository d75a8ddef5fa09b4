package jpkg.internal.pipeline;

import static jpkg.internal.testing.Tree.walk;
import static jpkg.internal.testing.Tree.write;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Dialect;
import jpkg.internal.model.Saving;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavingsTest {
  @TempDir Path temp;

  private List<Saving> savings() {
    return Savings.of(walk(temp), BuildRequest.of(temp, temp, Dialect.JPKG, Map.of()));
  }

  @Test
  void namesOnlyTheFlagsThatWouldSaveMuch() throws IOException {
    write(
        temp, "package.json: {\"name\": \"app\"}\nindex.js: require('a')\nnode_modules/a/index.js");
    byte[] noise = new byte[12_000_000];
    new Random(1).nextBytes(noise);
    Files.write(temp.resolve("noise.bin"), noise);
    assertThat(savings()).isEmpty();

    Files.write(temp.resolve("node_modules/a/index.js.map"), new byte[12_000_000]);
    assertThat(savings()).as("for a file that is compressed anyway").isEmpty();

    Files.write(temp.resolve("node_modules/a/index.js.map"), new byte[48_000_000]);
    Files.writeString(temp.resolve("node_modules/a/index.js"), " ".repeat(12_000_000));
    List<Saving> savings = savings();
    assertThat(savings).extracting(Saving::flag).containsExactly("--compress zstd", "--prune");
    assertThat(savings.get(0).bytes()).isBetween(11_000_000L, 13_000_000L);
    assertThat(savings.get(1).bytes()).isEqualTo(12_000_000);
  }
}
