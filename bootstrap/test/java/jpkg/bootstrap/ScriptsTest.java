package jpkg.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the tests of those parts that work outside an executable. The probes test the rest. */
class ScriptsTest {
  static List<Path> scripts() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("test/js"))) {
      return files.filter(file -> file.toString().endsWith(".test.js")).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("scripts")
  void passes(Path script) throws IOException, InterruptedException {
    Process node =
        new ProcessBuilder("node", "--expose-internals", script.toString())
            .redirectErrorStream(true)
            .start();
    String report = new String(node.getInputStream().readAllBytes(), UTF_8);
    assertThat(node.waitFor()).as(report).isZero();
  }
}
