package jpkg.samples.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jpkg.samples.harness.Command;

/**
 * A server on loopback that plays every part that a release needs: a download site under /files/,
 * an npm registry under /npm/, and a timestamp server at /time.
 */
final class Publisher implements AutoCloseable {
  private static final String TIMESTAMP_CONFIG =
      """
      [tsa]
      default_tsa = test
      [test]
      serial = serial
      signer_cert = time.pem
      signer_key = time.key
      signer_digest = sha256
      default_policy = 1.2.3.4
      digests = sha256
      ess_cert_id_alg = sha256
      """;

  private final HttpServer server;
  private final Path release;
  private final Path keys;

  /** While it is set, downloads have one byte more than was released. */
  volatile boolean tampers;

  Publisher(Path release, Path keys) throws IOException {
    this.release = release;
    this.keys = keys;
    Files.writeString(keys.resolve("time.cnf"), TIMESTAMP_CONFIG);
    certificate(keys, "time", "critical,timeStamping");
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/files/", this::download);
    server.createContext("/npm/", this::describePackage);
    server.createContext("/time", this::stamp);
    server.start();
  }

  /** Writes NAME.key and NAME.pem, which is its own issuer. */
  static void certificate(Path folder, String name, String usage) throws IOException {
    Command.of("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=" + name)
        .args(
            "-keyout", name + ".key", "-out", name + ".pem", "-addext", "extendedKeyUsage=" + usage)
        .in(folder)
        .run()
        .succeeded();
  }

  String url(String path) {
    return "http://127.0.0.1:" + server.getAddress().getPort() + path;
  }

  private void download(HttpExchange exchange) throws IOException {
    Path file = release.resolve(exchange.getRequestURI().getPath().substring("/files/".length()));
    byte[] bytes = Files.readAllBytes(file);
    answer(exchange, tampers ? Arrays.copyOf(bytes, bytes.length + 1) : bytes);
  }

  private void describePackage(HttpExchange exchange) throws IOException {
    String name = exchange.getRequestURI().getPath().substring("/npm/".length());
    String stem = Pattern.quote(name.replace("@", "").replace('/', '-'));
    String file =
        Stream.of(release.toFile().list())
            .filter(it -> it.matches(stem + "-\\d.*\\.tgz"))
            .findFirst()
            .orElseThrow();
    String text =
        Command.of("tar", "-xzOf", release.resolve(file), "--occurrence", "package/package.json")
            .run()
            .succeeded()
            .out();
    JsonObject manifest = JsonParser.parseString(text).getAsJsonObject();
    var gson = new Gson();
    manifest.add("dist", gson.toJsonTree(Map.of("tarball", url("/files/" + file))));
    String version = manifest.get("version").getAsString();
    var versions =
        Map.of(
            "name",
            name,
            "dist-tags",
            Map.of("latest", version),
            "versions",
            Map.of(version, manifest));
    answer(exchange, gson.toJson(versions).getBytes(UTF_8));
  }

  private void stamp(HttpExchange exchange) throws IOException {
    Files.write(keys.resolve("query"), exchange.getRequestBody().readAllBytes());
    Command.of(
            "openssl",
            "ts",
            "-reply",
            "-config",
            "time.cnf",
            "-queryfile",
            "query",
            "-out",
            "reply")
        .in(keys)
        .run()
        .succeeded();
    answer(exchange, Files.readAllBytes(keys.resolve("reply")));
  }

  private static void answer(HttpExchange exchange, byte[] body) throws IOException {
    exchange.sendResponseHeaders(200, body.length);
    try (var out = exchange.getResponseBody()) {
      out.write(body);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
