package jpkg.samples.harness;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;

/** A certificate authority and its timestamp server on loopback, both played by openssl. */
public final class TestAuthority implements AutoCloseable {
  private static final String SETTINGS =
      """
      -- settings --
      [tsa]
      default_tsa = clock
      [clock]
      serial = serial
      signer_cert = clock.pem
      signer_key = clock.key
      signer_digest = sha256
      default_policy = 1.2.3.4
      digests = sha256
      [dates]
      extendedKeyUsage = critical, timeStamping
      [signs]
      extendedKeyUsage = codeSigning
      """;

  private final Path folder;
  private final HttpServer server;

  public TestAuthority(Path folder) throws IOException {
    this.folder = Txtar.write(folder, SETTINGS);
    openssl("req -x509 -newkey rsa:2048 -nodes -keyout root.key -out root.pem -subj /CN=root");
    issue("clock", "/CN=clock", "dates", 2);
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            Files.write(folder.resolve("query"), exchange.getRequestBody().readAllBytes());
            openssl("ts -reply -config settings -queryfile query -out reply");
            exchange.sendResponseHeaders(200, 0);
            Files.copy(folder.resolve("reply"), exchange.getResponseBody());
          }
        });
    server.start();
  }

  public String timestampUrl() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
  }

  public Path root() {
    return folder.resolve("root.pem");
  }

  /** A PKCS #12 file whose certificate ends in so many days. {@code flags} are for its export. */
  public Path keyStore(String name, String subject, int days, String password, Object... flags)
      throws IOException {
    issue(name, subject, "signs", days);
    openssl(
        "pkcs12 -export -in %1$s.pem -inkey %1$s.key -out %1$s.p12 -passout".formatted(name),
        "pass:" + password,
        flags);
    return folder.resolve(name + ".p12");
  }

  private void issue(String name, String subject, String purpose, int days) throws IOException {
    openssl(
        "req -newkey rsa:2048 -nodes -utf8 -keyout %1$s.key -out %1$s.csr -subj".formatted(name),
        subject);
    openssl(
        "x509 -req -CA root.pem -CAkey root.key -extfile settings -in %1$s.csr -out %1$s.pem"
            .formatted(name),
        "-extensions",
        purpose,
        "-days",
        days);
  }

  private void openssl(String words, Object... more) throws IOException {
    Command.of("openssl", words.split(" ", -1), more).in(folder).run().succeeded();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
