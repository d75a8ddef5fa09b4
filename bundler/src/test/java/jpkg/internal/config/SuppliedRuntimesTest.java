package jpkg.internal.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.fetch.FetchListener;
import jpkg.internal.fetch.FetchSettings;
import jpkg.internal.fetch.NodeReleases;
import jpkg.internal.fetch.NodeRuntime;
import jpkg.internal.fetch.RequestedTarget;
import jpkg.internal.fetch.RuntimeSource;
import jpkg.internal.fetch.Runtimes;
import jpkg.internal.fetch.Target;
import jpkg.internal.fetch.Targets;
import jpkg.internal.format.ExecutableFormats;
import jpkg.internal.testing.Tree;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SuppliedRuntimesTest implements FetchListener {
  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();

  @Override
  public void warning(DiagnosticId id, String cause, String fix) {
    warnings.add(id.toString());
  }

  private static List<RequestedTarget> request(String specs) {
    return new Targets(Targets.Spelling.JPKG, () -> NodeReleases.pinned(24)).parse(List.of(specs));
  }

  private static Target target(String spec) {
    return request(spec).get(0).target();
  }

  private static void assertFails(String id, Runnable step) {
    assertThat(Tree.failure(step).id()).hasToString(id);
  }

  private static NodeRuntime stock(String spec) {
    var settings = FetchSettings.from(System.getenv()).withSource(RuntimeSource.NPM);
    return new Runtimes(settings, FetchListener.SILENT).resolve(target(spec));
  }

  private static byte[] head(String spec, int length) throws IOException {
    try (InputStream in = Files.newInputStream(stock(spec).binary())) {
      return in.readNBytes(length);
    }
  }

  private Runtimes given(Path... files) {
    var settings = FetchSettings.from(Map.of("JPKG_CACHE", folder.resolve("cache").toString()));
    return SuppliedRuntimes.including(List.of(files), settings.withOffline(true), this);
  }

  /** Windows' header, and then the version, across the edge of the first megabyte. */
  private Path windowsNode(String version) throws IOException {
    Path file = Files.write(folder.resolve(version), head("win", (1 << 20) - 20));
    String address = "/node-v" + version + "-headers.tar.gz";
    return Files.writeString(file, address, StandardOpenOption.APPEND);
  }

  @ParameterizedTest
  @ValueSource(strings = {"linux", "macos", "win"})
  void identifiesStockNode(String spec) throws IOException {
    NodeRuntime stock = stock(spec);
    NodeRuntime found = given(stock.binary()).resolve(target(spec));
    assertThat(found.binary()).isEqualTo(stock.binary().toRealPath());
    assertThat(found.license()).hasSameBinaryContentAs(stock.license());
    assertThat(ExecutableFormats.headerOf(found.binary()).orElseThrow().platforms())
        .containsExactly(target(spec).platform());
  }

  @Test
  void lendsItsVersionToTargetsThatAllowIt() throws IOException {
    Runtimes runtimes = given(windowsNode("22.21.0"));
    assertThat(runtimes.settle(request("linux,win,node22-win")))
        .extracting(requested -> requested.target().toString())
        .containsExactly(target("linux").toString(), "node22.21.0-win-x64");
    assertThat(runtimes.settle(request("node22-win,node24-win,node22.22.0-win")))
        .extracting(requested -> requested.target().nodeVersion())
        .containsExactly("22.21.0", NodeReleases.pinned(24), "22.22.0");
    assertThat(warnings).isEmpty();
  }

  @Test
  void saysWhenItServesNoTarget() throws IOException {
    Runtimes runtimes = given(windowsNode("22.21.0"), windowsNode("24.9.0"));
    assertFails("unused-runtime", () -> runtimes.settle(request("linux")));
    runtimes.settle(request("node24-win"));
    assertThat(warnings).containsExactly("unused-runtime");
  }

  @Test
  void refusesWhatIsNoSupportedNode() throws IOException {
    Path old = windowsNode("20.20.2");
    Path script = Files.writeString(folder.resolve("script"), "#!/bin/sh");
    Path stub = Files.write(folder.resolve("stub"), head("linux", 4096));
    assertFails("unsupported-node", () -> given(old));
    for (Path file : List.of(script, stub, folder, folder.resolve("missing"))) {
      assertFails("bad-runtime", () -> given(file));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"linux", "macos", "win"})
  void survivesDamagedHeaders(String spec) throws IOException {
    byte[] whole = head(spec, 1024);
    var random = new Random(1);
    for (int round = 0; round < 500; round++) {
      byte[] damaged = Arrays.copyOf(whole, 1 + random.nextInt(whole.length));
      for (int i = 0; i < 20; i++) {
        damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
      }
      Path file = Files.write(folder.resolve("damaged"), damaged);
      assertThatCode(() -> ExecutableFormats.headerOf(file)).doesNotThrowAnyException();
    }
  }
}
