package jpkg.internal.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Stands in for a mirror of Node's downloads, an npm registry or a proxy. */
final class LoopbackServer implements AutoCloseable {
  final List<String> requests = new CopyOnWriteArrayList<>();

  private final Map<String, HttpHandler> routes = new ConcurrentHashMap<>();
  private final Map<String, String> checksums = new ConcurrentHashMap<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  LoopbackServer() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(threads);
    server.createContext(
        "/",
        exchange -> {
          requests.add(exchange.getRequestURI().toString());
          routes.getOrDefault(exchange.getRequestURI().getPath(), status(404)).handle(exchange);
        });
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  static String closedPort() throws IOException {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return "http://127.0.0.1:" + socket.getLocalPort();
    }
  }

  void route(String path, HttpHandler handler) {
    routes.put(path, handler);
  }

  /** Serves a file of a release, lists it in that release's checksums, and returns its path. */
  String release(String version, String suffix, byte[] archive) {
    String name = "node-v" + version + suffix;
    String line = HexFormat.of().formatHex(digest("SHA-256", archive)) + "  " + name + "\n";
    String list = checksums.merge(version, line, String::concat);
    route("/v" + version + "/SHASUMS256.txt", body(list.getBytes(UTF_8)));
    route("/v" + version + "/" + name, body(archive));
    return "/v" + version + "/" + name;
  }

  /** Serves a package as a registry does, and returns its integrity. */
  String publish(String name, String version, byte[] tarball) {
    String integrity = "sha512-" + Base64.getEncoder().encodeToString(digest("SHA-512", tarball));
    String packument =
        """
        {"name": "%1$s", "dist-tags": {}, "versions": {"%2$s": {"name": "%1$s", "version": "%2$s",
         "dist": {"tarball": "%3$s/%1$s.tgz", "integrity": "%4$s"}}}}
        """
            .formatted(name, version, url(), integrity);
    route("/" + name, body(packument.getBytes(UTF_8)));
    route("/" + name + ".tgz", body(tarball));
    return integrity;
  }

  static HttpHandler body(byte[] bytes) {
    return exchange -> send(exchange, bytes, bytes.length);
  }

  static HttpHandler cutShort(byte[] bytes) {
    return exchange -> send(exchange, bytes, bytes.length / 2);
  }

  static HttpHandler status(int status) {
    return exchange -> {
      exchange.sendResponseHeaders(status, -1);
      exchange.close();
    };
  }

  private static void send(HttpExchange exchange, byte[] bytes, int count) throws IOException {
    exchange.sendResponseHeaders(200, bytes.length);
    exchange.getResponseBody().write(bytes, 0, count);
    exchange.getResponseBody().flush();
    exchange.getResponseBody().close();
  }

  private static byte[] digest(String algorithm, byte[] bytes) {
    try {
      return MessageDigest.getInstance(algorithm).digest(bytes);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
