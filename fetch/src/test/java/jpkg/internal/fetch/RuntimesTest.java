package jpkg.internal.fetch;

import static jpkg.internal.fetch.Fixtures.assertFails;
import static jpkg.internal.fetch.Fixtures.nodeArchive;
import static jpkg.internal.fetch.Fixtures.tarGz;
import static jpkg.internal.fetch.Fixtures.target;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import jpkg.internal.fetch.Fixtures.Recorder;
import jpkg.internal.fetch.RuntimePlan.Action;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The official source and the cache, against a mirror. */
class RuntimesTest {
  private static final String VERSION = NodeReleases.pinned(24);
  private static final Target LINUX = target("linux");

  @TempDir Path folder;
  @AutoClose final LoopbackServer mirror = new LoopbackServer();
  private final Recorder listener = new Recorder();
  private Map<String, String> environment;
  private String archivePath;

  RuntimesTest() throws IOException {}

  @BeforeEach
  void publish() throws IOException {
    environment = Fixtures.environment(folder, mirror.url(), mirror.url());
    environment.put("JPKG_RUNTIME_SOURCE", "official");
    archivePath = mirror.release(VERSION, "-linux-x64.tar.gz", nodeArchive("linux"));
  }

  private Runtimes runtimes() {
    return new Runtimes(FetchSettings.from(environment), listener);
  }

  private Runtimes offline() {
    return new Runtimes(FetchSettings.from(environment).withOffline(true), listener);
  }

  private void assertNothingIsCached() throws IOException {
    try (Stream<Path> files = Files.list(FetchSettings.from(environment).cache().runtimes())) {
      assertThat(files).allMatch(file -> file.toString().matches(".*\\.(lock|gitignore)"));
    }
  }

  @Test
  void fetchesEachPlatformsArchive() throws IOException {
    mirror.release(VERSION, "-darwin-arm64.tar.gz", nodeArchive("macos"));
    mirror.release(VERSION, "-linux-x64-musl.tar.gz", nodeArchive("alpine"));
    mirror.release(
        VERSION, "-win-x64.zip", Fixtures.zip("n/node.exe", "win", "n/LICENSE", "terms\r\n"));
    for (String platform : List.of("linux", "macos", "alpine", "win")) {
      NodeRuntime runtime = runtimes().resolve(target(platform));
      assertThat(runtime.binary()).hasContent(platform).isExecutable();
      assertThat(Files.readString(runtime.license())).isEqualTo("terms\n");
    }
    assertThat(listener.warnings).isEmpty();
  }

  @Test
  void looksForMuslAtItsOwnSiteSecond() throws IOException {
    assertFails("runtime-not-found", () -> runtimes().resolve(target("alpine")));
    try (var musl = new LoopbackServer()) {
      musl.release(VERSION, "-linux-x64-musl.tar.gz", nodeArchive("musl"));
      environment.put("JPKG_NODE_MUSL_MIRROR", musl.url() + "//");
      assertThat(runtimes().resolve(target("alpine")).binary()).hasContent("musl");
    }
  }

  @Test
  void plansWithoutAskingAndThenServesFromTheCache() {
    assertThat(runtimes().plan(LINUX).action()).isEqualTo(Action.FETCH);
    assertFails("offline", () -> offline().resolve(LINUX));
    assertThat(mirror.requests).isEmpty();
    assertThat(folder).isEmptyDirectory();
    NodeRuntime fetched = runtimes().resolve(LINUX);
    assertThat(offline().resolve(LINUX)).isEqualTo(fetched);
    assertThat(runtimes().resolve(LINUX)).isEqualTo(fetched);
    assertThat(runtimes().plan(LINUX).action()).isEqualTo(Action.EXISTS);
    assertThat(mirror.requests).hasSize(2);
  }

  @Test
  void aWrongChecksumIsFatal() throws IOException {
    mirror.route(archivePath, LoopbackServer.body(nodeArchive("tampered")));
    assertFails("checksum-mismatch", () -> runtimes().resolve(LINUX));
    assertNothingIsCached();
  }

  @Test
  void refusesArchivesThatAreNotRuntimes() throws IOException {
    mirror.release(VERSION, "-linux-arm64.tar.gz", new byte[] {1, 2, 3});
    mirror.release(VERSION, "-darwin-arm64.tar.gz", tarGz("node/LICENSE", "terms"));
    assertFails("damaged-archive", () -> runtimes().resolve(target("linux-arm64")));
    assertFails("damaged-archive", () -> runtimes().resolve(target("macos")));
    assertNothingIsCached();
  }

  @Test
  void keepsAnArchivesMembersInsideItsFolder() throws IOException {
    Path archive = Files.write(folder.resolve("a.tgz"), tarGz("top/../escaped", "x"));
    assertFails("damaged-archive", () -> Archives.unpack(archive, folder.resolve("in"), n -> true));
    assertThat(folder.resolve("escaped")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"changed", "cut", "deleted", "no licence", "empty seal", "cut seal"})
  void fetchesADamagedEntryAgain(String damage) throws IOException {
    NodeRuntime runtime = runtimes().resolve(LINUX);
    Path seal = runtime.binary().getParent().resolveSibling("seal");
    switch (damage) {
      case "changed" -> Files.writeString(runtime.binary(), "LINUX");
      case "cut" -> Files.writeString(runtime.binary(), "li");
      case "deleted" -> Files.delete(runtime.binary());
      case "no licence" -> Files.delete(runtime.license());
      case "empty seal" -> Files.writeString(seal, "");
      default -> Files.write(seal, Files.readAllLines(seal).subList(0, 1));
    }
    assertThat(assertFails("offline", () -> offline().resolve(LINUX)))
        .hasMessageContaining("damaged");
    assertThat(runtimes().resolve(LINUX).binary()).hasContent("linux");
    assertThat(listener.warnings).containsExactly("damaged-cache");
  }

  @Test
  void aCopiedCacheIsStillGood() throws IOException {
    NodeRuntime runtime = runtimes().resolve(LINUX);
    Files.setLastModifiedTime(runtime.binary(), FileTime.fromMillis(12_000));
    assertThat(offline().resolve(LINUX)).isEqualTo(runtime);
    assertThat(runtime.binary().getParent().resolveSibling("seal")).content().contains(" 12000 ");
  }

  @Test
  void namesACacheThatCannotBeWritten() throws IOException {
    environment.put("JPKG_CACHE", Files.createFile(folder.resolve("a file")).toString());
    assertThat(assertFails("cache-unwritable", () -> runtimes().resolve(LINUX)).error().fix())
        .contains("JPKG_CACHE");
  }

  @Test
  void namesAMirrorThatIsNoAddress() {
    environment.put("JPKG_NODE_MIRROR", "mirror/node");
    assertThat(assertFails("bad-url", () -> runtimes().resolve(LINUX)))
        .hasMessageContaining("JPKG_NODE_MIRROR");
  }

  @Test
  void racingThreadsAndProcessesDownloadOnce() throws Exception {
    var other =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                OtherBuild.class.getName())
            .redirectErrorStream(true);
    other.environment().clear();
    other.environment().putAll(environment);
    other.environment().put("LC_ALL", "C.UTF-8");
    var waiting = new CompletableFuture<String>();
    byte[] archive = nodeArchive("linux");
    Process[] process = new Process[1];
    // The download lasts until the other process has found it under way.
    mirror.route(
        archivePath,
        exchange -> {
          process[0] = other.start();
          waiting.complete(process[0].inputReader().readLine());
          LoopbackServer.body(archive).handle(exchange);
        });
    var threads = Executors.newFixedThreadPool(4);
    Callable<NodeRuntime> build = () -> runtimes().resolve(LINUX);
    for (Future<NodeRuntime> result : threads.invokeAll(Collections.nCopies(4, build))) {
      assertThat(result.get().binary()).hasContent("linux");
    }
    threads.shutdown();
    assertThat(waiting.get()).startsWith("Waiting for another jpkg");
    assertThat(process[0].inputReader().readLine()).isEqualTo("linux");
    assertThat(mirror.requests).hasSize(2);
  }

  static final class OtherBuild implements FetchListener {
    public static void main(String[] arguments) throws IOException {
      var runtimes = new Runtimes(FetchSettings.from(System.getenv()), new OtherBuild());
      System.out.println(Files.readString(runtimes.resolve(target("linux")).binary()));
    }

    @Override
    public void started(String what) {
      System.out.println(what);
    }
  }
}
