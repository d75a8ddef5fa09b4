package jpkg.samples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import jpkg.internal.fetch.NodeReleases;
import jpkg.samples.harness.Apps;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.StockNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runtimes, from the command line. */
class FetchIT {
  @TempDir Path folder;

  /** Runs jpkg in the folder, with a cache of its own there. */
  private Result withOwnCache(Object... args) throws IOException {
    return Jpkg.command(args).in(folder).env("JPKG_CACHE", folder.resolve("cache")).run();
  }

  @Test
  void aDryRunSaysWhatWouldHappenAndWritesNothing() throws IOException {
    Files.writeString(folder.resolve(".nvmrc"), "v22\r\n");
    assertThat(withOwnCache("fetch", "--dry-run", "-t", "linux,node26-win").succeeded().out())
        .contains(
            "node" + NodeReleases.pinned(22) + "-linux-x64 would be fetched",
            "node" + NodeReleases.pinned(26) + "-win-x64 would be fetched");
    assertThat(withOwnCache("fetch", "--dry-run", "--build").succeeded().out())
        .contains("would be built");
    assertThat(folder.resolve("cache")).doesNotExist();
  }

  /** The README's first command, behind a proxy that stops each target in another way. */
  @Test
  void whatTheOfficialSourceLacksComesFromNpm() throws IOException {
    String stem = "0".repeat(64) + "  node-v" + NodeReleases.pinned(24);
    String list = stem + "-linux-x64.tar.gz\n" + stem + "-win-x64.zip\n";
    var mirror = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    mirror.createContext(
        "/",
        exchange -> {
          String path = exchange.getRequestURI().getPath();
          exchange.sendResponseHeaders(path.endsWith(".zip") ? 403 : 200, 0);
          exchange
              .getResponseBody()
              .write((path.endsWith(".txt") ? list : "<h1>Sign in</h1>").getBytes(UTF_8));
          exchange.close();
        });
    mirror.start();
    try {
      Result built =
          Jpkg.command("build", Jpkg.ROOT.resolve("samples/hello"), "--targets", "linux,macos,win")
              .in(folder)
              .env("JPKG_CACHE", folder.resolve("cache"))
              .env("JPKG_RUNTIME_SOURCE", "")
              .env("JPKG_NODE_MIRROR", "http://127.0.0.1:" + mirror.getAddress().getPort())
              .run();
      assertThat(built.succeeded().err())
          .containsPattern("note: took .*linux-x64, .*macos-arm64, .*win-x64 from npm")
          .containsOnlyOnce("from npm")
          .doesNotContain("warning", "SLF4J");
    } finally {
      mirror.stop(0);
    }
    assertThat(folder.toFile().list()).contains("hello-macos", "hello-win.exe");
    assertThat(Sandbox.in(folder).command(folder.resolve("hello-linux")).run().succeeded().out())
        .containsIgnoringCase("hello");
  }

  @Test
  void anEarlierPinWarnsAndWorks() throws IOException {
    Path script = Files.writeString(folder.resolve("main.js"), "console.log(process.version)");
    Path output = folder.resolve("out");
    Result built = Jpkg.command("build", script, "-t", "node24.18.1", "-o", output).run();
    assertThat(built.succeeded().err()).contains("warning: Node 24.18.1 lacks the security fixes");
    assertThat(Sandbox.in(folder).command(output).run().succeeded().out()).isEqualTo("v24.18.1\n");
  }

  @Test
  void aCacheInsideTheProjectDoesNotShip() throws IOException {
    Apps.install("hello", folder);
    withOwnCache("build", ".", "-o", "out", "--runtime", StockNode.binary("host")).succeeded();
    assertThat(folder.resolve("cache")).isNotEmptyDirectory();
    withOwnCache("build", ".", "-o", "out", "--runtime", StockNode.binary("host")).succeeded();
    assertThat(withOwnCache("inspect", "out", "--list").succeeded().out())
        .contains("main.js")
        .doesNotContain("runtimes/");
  }

  @Test
  void namesTheBinaryThatItHas() throws IOException {
    Path node = StockNode.binary("host");
    assertThat(Jpkg.command("fetch", "-t", "host", "--offline").in(folder).run().succeeded().out())
        .contains("exists at " + node);
  }

  @Test
  void anOfflineBuildNeedsACachedOrASuppliedRuntime() throws IOException {
    Path app = Apps.install("hello", folder.resolve("hello"));
    Files.writeString(app.resolve("main.js"), "console.log(process.version)");
    Path output = folder.resolve("out");
    Result refused = withOwnCache("build", app, "-o", output, "--offline");
    assertThat(refused.exit()).isNotZero();
    assertThat(refused.err()).startsWith("error").contains("--offline", "jpkg fetch");

    Path node = StockNode.binary("node22");
    withOwnCache("build", app, "-o", output, "--offline", "--runtime", node).succeeded();
    assertThat(Sandbox.in(folder).command(output).run().succeeded().out()).startsWith("v22.");
  }
}
