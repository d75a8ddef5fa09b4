package jpkg.internal.fetch;

import static jpkg.internal.fetch.Fixtures.request;
import static jpkg.internal.fetch.TargetsTest.withPins;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jpkg.internal.diagnostics.DiagnosticId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which release a target gets from each source, and what is said of it. */
class PinsTest implements FetchListener {
  private final List<String> warnings = new ArrayList<>();

  @Override
  public void warning(DiagnosticId id, String cause, String fix) {
    warnings.add(id + ": " + cause);
  }

  private Target settle(String spec, String source) {
    var runtimes = new Runtimes(FetchSettings.from(Map.of("JPKG_RUNTIME_SOURCE", source)), this);
    Target target = runtimes.settle(request(spec)).get(0).target();
    runtimes.review(target);
    return target;
  }

  @ParameterizedTest
  @CsvSource({
    "linux, npm, {24},",
    "macos, npm, {24},",
    "win, npm, {24},",
    "node22-linux-arm64, npm, {22},",
    "latest-macos, npm, {26},",
    "macos-x64, official, {24},",
    "node22-macos, '', {22},",
    "node24.23.0-linux, npm, 24.23.0,",
    "node>=24.20 <25-macos-x64, npm, {24},",
    "macos-x64, npm, 24.18.1, vulnerable-node: .*24.18.1.* no fixed Node 24 for macos-x64",
    "node22-macos, npm, 22.23.3, vulnerable-node: .* no fixed Node 22 for macos-arm64",
    "latest-win-arm64, npm, 26.7.0, vulnerable-node: .* no fixed Node 26 for win-arm64",
    "node24.18.1-linux, npm, 24.18.1, vulnerable-node: Node 24.18.1 lacks .* of 24[.\\d]+",
    "node24.9.0-macos-x64, official, 24.9.0, vulnerable-node: Node 24.9.0 lacks .* of 24[.\\d]+",
    "node26.100.0-linux, npm, 26.100.0, untested-node: Node 26.100.0 is newer than .*",
  })
  void settlesAndWarns(String spec, String source, String version, String warning) {
    assertThat(settle(spec, source).nodeVersion()).isEqualTo(withPins(version));
    assertThat(String.join("\n", warnings)).matches(warning == null ? "" : warning);
  }

  @Test
  void theLastFixAndTheNewestTestedGetNoWarning() {
    for (NodeReleases.Line line : NodeReleases.LINES) {
      settle("linux-node" + Pins.fixed(line.major()), "npm");
      settle("linux-node" + Pins.tested(line.major()), "npm");
    }
    assertThat(warnings).isEmpty();
  }

  @Test
  void earlierPinsKeepTheirChecksums() {
    for (String version : List.of("22.23.3", "24.18.1", "26.10.0")) {
      for (String platform : List.of("linux", "linux-arm64", "macos", "macos-x64", "win")) {
        assertThat(Pins.sha256(Fixtures.target("node" + version + "-" + platform))).hasSize(64);
      }
    }
  }

  @Test
  void theManualGivesThePins() throws IOException {
    String manual = Files.readString(Path.of("../docs/runtimes.md"));
    for (NodeReleases.Line line : NodeReleases.LINES) {
      int major = line.major();
      assertThat(manual)
          .contains(
              "| %d | %s | %s | %s |"
                  .formatted(major, line.pinned(), Pins.fixed(major), Pins.tested(major)));
    }
  }
}
