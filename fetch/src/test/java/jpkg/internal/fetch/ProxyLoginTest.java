package jpkg.internal.fetch;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static jpkg.internal.fetch.Fixtures.assertFails;
import static jpkg.internal.fetch.LoopbackServer.body;
import static jpkg.internal.fetch.LoopbackServer.status;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.net.Authenticator;
import java.net.InetAddress;
import java.net.PasswordAuthentication;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import javax.net.ServerSocketFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Logins other than Basic, and who gets to see them. */
class ProxyLoginTest {
  @TempDir Path folder;
  @AutoClose final LoopbackServer server = new LoopbackServer();

  ProxyLoginTest() throws IOException {}

  private Path download(String proxy, String site) throws IOException {
    var settings = FetchSettings.from(Map.of("HOME", "no such home", "ALL_PROXY", proxy));
    Path file = folder.resolve("file");
    new Downloader(settings, FetchListener.SILENT).download(URI.create(site + "/file"), file);
    return file;
  }

  /** A proxy that answers each login with a challenge, or with none if it accepts it. */
  private void assertLogsIn(String login, UnaryOperator<String> challenge) throws IOException {
    server.route(
        "/file",
        exchange -> {
          String next =
              challenge.apply(
                  String.valueOf(exchange.getRequestHeaders().getFirst("Proxy-Authorization")));
          if (next != null && !next.isEmpty()) {
            exchange.getResponseHeaders().add("Proxy-Authenticate", next);
          }
          (next == null ? body("in".getBytes(UTF_8)) : status(407)).handle(exchange);
        });
    assertThat(
            download(server.url().replace("//", "//" + login + "@"), LoopbackServer.closedPort()))
        .hasContent("in");
  }

  @Test
  void answersByDigest() throws IOException {
    assertLogsIn(
        "me:pass",
        given ->
            given.startsWith("Digest username=\"me\"")
                ? null
                : "Digest realm=\"office\", nonce=\"1\"");
    assertThat(server.requests).as("no offer of the plain password").hasSize(2);
  }

  @Test
  void offersBasicToAProxyThatNamesNoWay() throws IOException {
    assertLogsIn("me:pass", given -> given.equals("Basic bWU6cGFzcw==") ? null : "");
  }

  @Test
  void heedsAProxyThatPutsATunnelOff() throws IOException {
    try (var proxy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      var answered =
          CompletableFuture.runAsync(
              () -> {
                try (Socket client = proxy.accept()) {
                  client
                      .getOutputStream()
                      .write(
                          "HTTP/1.1 503 Busy\r\nRetry-After: 3600\r\nContent-Length: 0\r\n\r\n"
                              .getBytes(UTF_8));
                  client.getInputStream().transferTo(OutputStream.nullOutputStream());
                } catch (IOException hungUp) {
                  // It has been told.
                }
              });
      assertThat(
              assertFails(
                  "host-unreachable",
                  () ->
                      download(
                          "127.0.0.1:" + proxy.getLocalPort(),
                          server.url().replace("http:", "https:"))))
          .hasMessageContaining("3600 s");
      answered.join();
    }
  }

  @Test
  void answersByNtlm() throws IOException {
    var second = ByteBuffer.allocate(32).order(ByteOrder.LITTLE_ENDIAN);
    second.put("NTLMSSP\0".getBytes(UTF_8)).putInt(2).putInt(20, 1); // Its flag: names in UTF-16.
    assertLogsIn(
        "CORP%5Cme:pass",
        given -> {
          if (!given.startsWith("NTLM ")) {
            return "NTLM";
          }
          String message = new String(Base64.getDecoder().decode(given.substring(5)), UTF_16LE);
          return message.contains("CORPme")
              ? null
              : "NTLM " + Base64.getEncoder().encodeToString(second.array());
        });
  }

  @Test
  void aHostNeverGetsTheProxysLogin() {
    var seen = new ArrayList<String>();
    server.route(
        "/file",
        exchange -> {
          seen.add(exchange.getRequestHeaders().getFirst("Authorization"));
          exchange.getResponseHeaders().add("WWW-Authenticate", "Basic realm=\"host\"");
          status(401).handle(exchange);
        });
    assertFails(
        "download-failed",
        () -> download(server.url().replace("//", "//me:pass@"), LoopbackServer.closedPort()));
    assertThat(seen).containsOnlyNulls();
  }

  @Test
  void aSocksLoginLeavesTheProgramsOwnAuthenticatorAtWork() throws IOException {
    var own = new PasswordAuthentication("own", new char[0]);
    Authenticator.setDefault(
        new Authenticator() {
          @Override
          protected PasswordAuthentication getPasswordAuthentication() {
            return own;
          }
        });
    server.route("/file", body("in".getBytes(UTF_8)));
    try (var socks = new LoopbackProxy(ServerSocketFactory.getDefault(), true)) {
      String proxy = "socks5://" + LoopbackProxy.LOGIN + "@127.0.0.1:" + socks.port();
      assertThat(download(proxy, server.url())).hasContent("in");
      assertThat(Authenticator.requestPasswordAuthentication(null, 0, "SOCKS5", "", ""))
          .isSameAs(own);
    } finally {
      Authenticator.setDefault(null);
    }
  }
}
