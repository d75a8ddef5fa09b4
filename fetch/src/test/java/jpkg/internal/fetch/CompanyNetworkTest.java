package jpkg.internal.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jpkg.internal.fetch.Fixtures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.net.ServerSocketFactory;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import jpkg.internal.fetch.Fixtures.Recorder;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Proxies of each kind and a private authority, all on loopback. */
class CompanyNetworkTest {
  private static final String CONTENT = "sent in chunks\n".repeat(10_000);
  private static final Map<String, HttpServer> ORIGINS = new HashMap<>();
  private static SSLContext tls;
  private static String pem;

  @TempDir Path project;
  private final Map<String, String> environment = new HashMap<>();
  private final Recorder listener = new Recorder();

  /** The certificate is for 127.0.0.1, and not for localhost. */
  @BeforeAll
  static void startOrigins(@TempDir Path folder) throws Exception {
    Path keys = folder.resolve("keys");
    char[] password = "password".toCharArray();
    var command =
        new ArrayList<>(
            List.of(
                System.getProperty("java.home") + "/bin/keytool", "-keystore", keys.toString()));
    command.addAll(
        List.of(
            "-genkeypair -keyalg EC -dname CN=office -ext san=ip:127.0.0.1 -storepass password"
                .split(" ")));
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    KeyStore store = KeyStore.getInstance(keys.toFile(), password);
    String encoded =
        Base64.getMimeEncoder().encodeToString(store.getCertificate("mykey").getEncoded());
    pem =
        "\uFEFF# Büro\r\n-----BEGIN CERTIFICATE-----\r\n"
            + encoded
            + "\r\n-----END CERTIFICATE-----\r\n";
    var managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    managers.init(store, password);
    tls = SSLContext.getInstance("TLS");
    tls.init(managers.getKeyManagers(), null, null);

    var anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    HttpsServer secure = HttpsServer.create(anyPort, 0);
    secure.setHttpsConfigurator(new HttpsConfigurator(tls));
    ORIGINS.putAll(Map.of("https", secure, "http", HttpServer.create(anyPort, 0)));
    for (HttpServer origin : ORIGINS.values()) {
      origin.createContext(
          "/file",
          exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(CONTENT.getBytes(UTF_8));
            exchange.close();
          });
      origin.start();
    }
  }

  @AfterAll
  static void stopOrigins() {
    ORIGINS.values().forEach(origin -> origin.stop(0));
  }

  @BeforeEach
  void writeCertificate() throws IOException {
    environment.put("HOME", Files.createDirectory(project.resolve("home")).toString());
    Files.writeString(project.resolve("home/our ca.pem"), pem);
  }

  private FetchSettings settings() {
    return FetchSettings.from(environment).withProject(project);
  }

  private static String authority(String scheme, String host) {
    return host + ":" + ORIGINS.get(scheme).getAddress().getPort();
  }

  private void download(String scheme, String host) throws IOException {
    Path file = project.resolve("file");
    new Downloader(settings(), listener, Duration.ofSeconds(30), Duration.ZERO)
        .download(URI.create(scheme + "://" + authority(scheme, host) + "/file"), file);
    assertThat(file).hasContent(CONTENT);
  }

  private LoopbackProxy proxy(String scheme, String login) throws IOException {
    var sockets =
        scheme.equals("https") ? tls.getServerSocketFactory() : ServerSocketFactory.getDefault();
    var proxy = new LoopbackProxy(sockets, scheme.startsWith("socks"));
    environment.put("ALL_PROXY", scheme + "://" + login + "@127.0.0.1:" + proxy.port());
    environment.put("NODE_EXTRA_CA_CERTS", "home/our ca.pem");
    return proxy;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "CURL_CA_BUNDLE", "npm_config_cafile"})
  void trustsTheAuthorityInAVariable(String name) throws IOException {
    environment.put(name, project.resolve("home/our ca.pem").toString());
    download("https", "127.0.0.1");
    assertThat(listener.warnings).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({".npmrc, cafile = \"${HOME}/our ca.pem\"", "home/.npmrc, cafile=~/our ca.pem ; ours"})
  void trustsTheAuthorityInAnNpmrc(String file, String line) throws IOException {
    Files.writeString(project.resolve(file), "\uFEFF" + line + "\r\n#cafile=other\r\n");
    download("https", "127.0.0.1");
  }

  @Test
  void namesAnUnknownAuthorityAndAFileWithoutCertificates() throws IOException {
    environment.put("SSL_CERT_FILE", Files.writeString(project.resolve("empty"), "").toString());
    environment.put("CURL_CA_BUNDLE", "missing");
    assertThat(assertFails("host-unreachable", () -> download("https", "127.0.0.1")))
        .hasMessageContaining("unknown authority", "NODE_EXTRA_CA_CERTS");
    assertThat(listener.warnings)
        .containsExactly("unreadable-certificates", "unreadable-certificates");
  }

  @ParameterizedTest
  @ValueSource(strings = {"http", "https", "socks5"})
  void goesThroughAProxyAndStillChecksTheHostsName(String scheme) throws IOException {
    try (var proxy = proxy(scheme, LoopbackProxy.LOGIN)) {
      download("https", "127.0.0.1");
      download("http", "localhost");
      assertThat(proxy.served)
          .containsExactly(authority("https", "127.0.0.1"), authority("http", "localhost"));
      assertThat(assertFails("host-unreachable", () -> download("https", "localhost")))
          .hasMessageContaining("No name matching localhost");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"http", "https", "socks5h"})
  void aWrongLoginFailsAndIsNotShown(String scheme) throws IOException {
    try (var proxy = proxy(scheme, "me:secret")) {
      assertThat(assertFails("host-unreachable", () -> download("https", "127.0.0.1")))
          .hasMessageFindingMatch("(407|refused the login).*:" + proxy.port())
          .hasMessageNotContaining("secret");
    }
  }

  @Test
  void aProxyOfAnUnknownAuthorityGetsNoRequest() throws IOException {
    try (var proxy = proxy("https", LoopbackProxy.LOGIN)) {
      environment.remove("NODE_EXTRA_CA_CERTS");
      assertThat(assertFails("host-unreachable", () -> download("http", "127.0.0.1")))
          .hasMessageContaining("unknown authority");
      assertThat(proxy.served).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "proxy_1.test:3128, http://proxy_1.test:3128, , ''",
    "HTTPS://proxy.test/, https://proxy.test:443, , ''",
    "'socks5://me@[::1]', 'socks5://[::1]:1080', me, ''",
    "http://CORP%5Cme:a@b%40c%+#@proxy.test:8, http://proxy.test:8, CORP\\me, a@b@c%+#",
    "me@corp.test:pass@proxy.test, http://proxy.test:80, me@corp.test, pass",
  })
  void readsSpellings(String text, String address, String user, String password) {
    assertThat(ProxyServer.parse(text))
        .hasToString(address)
        .extracting(ProxyServer::user, ProxyServer::password)
        .containsExactly(user, password);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "socks4://me:se/cret@proxy.test",
        "me:se/cret@proxy.test:99999",
        "http://me:se/cret@"
      })
  void refusesAnAddressWithoutShowingItsPassword(String text) {
    assertThat(assertFails("bad-url", () -> ProxyServer.parse(text)))
        .hasMessageNotContaining("cret");
  }

  @ParameterizedTest
  @CsvSource({
    "https://winner.test, http://secure.test:80",
    "http://winner.test, http://npm.test:80",
    "https://a.inner.test, ",
    "https://by-npm.test, ",
    "https://10.200.3.4, ",
    "https://11.0.0.1, http://secure.test:80",
    "https://10.test, http://secure.test:80",
    "'https://[fd12::7]:8443', ",
    "'https://[fe12::7]', http://secure.test:80",
    "'https://[0:0::1]', ",
  })
  void choosesTheProxy(String url, String expected) throws IOException {
    Files.writeString(project.resolve(".npmrc"), "proxy=npm.test\nnoproxy=by-npm.test\n");
    environment.put("HTTPS_PROXY", "secure.test");
    environment.put("ALL_PROXY", "last.test");
    environment.put("NO_PROXY", ".inner.test, 10.0.0.0/8,fd00::/8,::1,11.0.0.0/99");
    assertThat(Objects.toString(Proxies.forUrl(URI.create(url), settings()), null))
        .isEqualTo(expected);
  }
}
