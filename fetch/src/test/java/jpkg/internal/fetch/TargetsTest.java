package jpkg.internal.fetch;

import static jpkg.internal.fetch.Fixtures.assertFails;
import static jpkg.internal.fetch.Fixtures.request;
import static jpkg.internal.fetch.Fixtures.target;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import jpkg.internal.fetch.Fixtures.Recorder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TargetsTest {
  /** {@code {24}} stands for the pin of that major. */
  static String withPins(String text) {
    for (int major : List.of(22, 24, 26)) {
      text = text.replace("{" + major + "}", NodeReleases.pinned(major));
    }
    return text;
  }

  @ParameterizedTest
  @CsvSource({
    "linux, node{24}-linux-x64",
    "macos, node{24}-macos-arm64",
    "node22-win, node{22}-win-x64",
    "node26-alpine-arm64, node{26}-alpine-arm64",
    "node22.20.0-macos-x64, node22.20.0-macos-x64",
    "node24.7.0-linux, node24.7.0-linux-x64",
    "x86_64-darwin-latest, node{26}-macos-x64",
    "node*-lin, node{26}-linux-x64",
    "node24.x-win32, node{24}-win-x64",
    "' Node24-Windows ', node{24}-win-x64",
  })
  void readsSpellings(String spec, String expected) {
    assertThat(target(spec)).hasToString(withPins(expected));
  }

  @ParameterizedTest
  @CsvSource({
    "node20-linux, unsupported-node",
    "node25-linux, unsupported-node",
    "node22.19.9-linux, unsupported-node",
    "node24.6.0-linux, unsupported-node",
    "node24.9-linux, unsupported-node",
    "node24.18.x-linux, unsupported-node",
    "node99999999999999-linux, unsupported-node",
    "node24.99999999999.0-linux, unsupported-node",
    "linuxstatic, unsupported-target",
    "freebsd, unsupported-target",
    "win-x86, unsupported-target",
    "plan9, unknown-target",
    "nodejs-linux, unknown-target",
    "linux-win, unknown-target",
    "linux-, unknown-target",
    "' ', unknown-target",
  })
  void refuses(String spec, String id) {
    assertThat(assertFails(id, () -> target(spec)).error().fix()).isNotEmpty();
  }

  @Test
  void namesTheSupportedVersions() {
    assertThat(assertFails("unsupported-node", () -> target("node18-linux")))
        .hasMessageContaining("22.20+, 24.7+ and 26");
  }

  @Test
  void keepsOrderAndTokensAndDropsRepeats() {
    assertThat(request("win,latest-linux,node24-win-x64,node22.23.3-linux,"))
        .extracting(RequestedTarget::nodeLabel)
        .containsExactly("node24", "latest", "node22.23.3");
  }

  @Test
  void pkgTakesMissingPartsFromTheHost() {
    var targets = new Targets(Targets.Spelling.PKG, () -> "22.23.3");
    assertThat(targets.parse(List.of("macos", "node26")))
        .extracting(RequestedTarget::target)
        .containsExactly(
            new Target("22.23.3", new Platform(Platform.Os.MACOS, Platform.host().arch())),
            new Target(NodeReleases.pinned(26), Platform.host()));
    assertThat(target("host").platform().isHost()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    ", , {24}, false",
    ", >=18, {24}, false",
    ", *, {24}, false",
    ", ^20 || ^22, {22}, false",
    ", >=25, {26}, false",
    ", 22.x || 26.x, {26}, false",
    "'\uFEFFv22.11.0\r\n', , {22}, false",
    "'# 18 is too old\n26', >=22, {26}, false",
    "lts/Jod, , {22}, false",
    "lts/*, , {24}, false",
    "node, , {24}, false",
    "20, , {22}, true",
    "22, >=24, {24}, true",
    ", ^18, {22}, true",
    ", 24.9.0, {24}, true",
  })
  void choosesTheDefaultNode(String nvmrc, String engines, String expected, boolean warns) {
    var listener = new Recorder();
    assertThat(DefaultNode.choose(nvmrc, engines, listener)).isEqualTo(withPins(expected));
    assertThat(listener.warnings).isEqualTo(warns ? List.of("node-version") : List.of());
  }
}
