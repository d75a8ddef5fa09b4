package jpkg.internal.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jpkg.internal.fetch.Fixtures.assertFails;
import static jpkg.internal.fetch.LoopbackServer.body;
import static jpkg.internal.fetch.LoopbackServer.cutShort;
import static jpkg.internal.fetch.LoopbackServer.status;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jpkg.internal.fetch.Fixtures.Recorder;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DownloaderTest {
  private static final byte[] CONTENT = "ten bytes!".getBytes(UTF_8);

  @TempDir Path folder;
  @AutoClose final LoopbackServer server = new LoopbackServer();
  private final Map<String, String> environment = new HashMap<>(Map.of("HOME", "no such home"));
  private final Recorder listener = new Recorder();
  private Duration timeout = Duration.ofSeconds(30);

  DownloaderTest() throws IOException {}

  private Path download(String site) throws IOException {
    Path file = folder.resolve("file");
    new Downloader(FetchSettings.from(environment), listener, timeout, Duration.ZERO)
        .download(URI.create(site + "/file"), file);
    return file;
  }

  private static HttpHandler redirect(String location) {
    return exchange -> {
      exchange.getResponseHeaders().add("Location", location);
      status(302).handle(exchange);
    };
  }

  private static HttpHandler login(String header, int refusal) {
    String expected = "Basic " + Base64.getEncoder().encodeToString("me:p@ss".getBytes(UTF_8));
    return exchange -> {
      exchange.getResponseHeaders().add("Proxy-Authenticate", "Basic realm=\"office\"");
      boolean known = expected.equals(exchange.getRequestHeaders().getFirst(header));
      (known ? body(CONTENT) : status(refusal)).handle(exchange);
    };
  }

  @Test
  void triesAgainAfterACutAndAServerError() throws IOException {
    var answers = List.of(cutShort(CONTENT), status(503), body(CONTENT)).iterator();
    server.route("/file", exchange -> answers.next().handle(exchange));
    assertThat(download(server.url())).hasBinaryContent(CONTENT);
    assertThat(listener.progress).isEqualTo("Downloading file 10/10");
  }

  @Test
  void givesUpOnADownloadThatIsAlwaysCut() {
    server.route("/file", cutShort(CONTENT));
    assertThat(assertFails("download-failed", () -> download(server.url())))
        .hasMessageContaining("cut off");
    assertThat(server.requests).hasSize(3);
  }

  @Test
  void givesUpOnASilentServer() {
    timeout = Duration.ofMillis(200);
    server.route("/file", exchange -> {});
    assertThat(assertFails("host-unreachable", () -> download(server.url())))
        .hasMessageContaining("timed out");
  }

  @Test
  void asksOnceForAMissingFile() {
    assertFails("download-not-found", () -> download(server.url()));
    assertThat(server.requests).hasSize(1);
  }

  @Test
  void followsRedirectsButNotForEver() throws IOException {
    server.route("/file", redirect("moved"));
    server.route("/moved", body(CONTENT));
    assertThat(download(server.url())).hasBinaryContent(CONTENT);
    server.route("/moved", redirect("file"));
    assertFails("download-failed", () -> download(server.url()));
  }

  @Test
  void logsInToAMirrorAndNeverShowsThePassword() throws IOException {
    server.route("/file", login("Authorization", 403));
    assertThat(download(server.url().replace("//", "//me:p%40ss@"))).hasBinaryContent(CONTENT);
    String wrong = server.url().replace("//", "//me:secret@");
    assertThat(assertFails("download-failed", () -> download(wrong)))
        .hasMessageContaining("403")
        .hasMessageNotContaining("secret");
  }

  @Test
  void goesThroughAProxyUnlessTheHostIsExempt() throws IOException {
    String site = LoopbackServer.closedPort();
    server.route("/file", login("Proxy-Authorization", 407));
    environment.put("HTTP_PROXY", server.url().replace("//", "//me:p%40ss@"));
    assertThat(download(site)).hasBinaryContent(CONTENT);
    assertThat(server.requests).containsOnly(site + "/file");
    environment.put("no_proxy", "localhost, 127.0.0.1");
    assertFails("host-unreachable", () -> download(site));
  }
}
