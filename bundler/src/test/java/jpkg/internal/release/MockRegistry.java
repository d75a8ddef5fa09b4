package jpkg.internal.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;
import jpkg.internal.fetch.Digests;

/** A container registry on loopback, whose repositories all hold the same. It takes pushes too. */
final class MockRegistry implements AutoCloseable {
  /** Blobs and manifests, by digest or by tag. */
  final Map<String, byte[]> contents = new ConcurrentHashMap<>();

  /** The address and the Authorization header of each request. */
  final List<String> requests = new CopyOnWriteArrayList<>();

  /** The Authorization header or the refresh token that it wants, if any. */
  volatile String login;

  /** Whether the login buys a token. Each serves one request, as if it ended then. */
  volatile boolean usesTokens;

  /** Where it redirects to for blobs, if anywhere. */
  volatile MockRegistry storage;

  private final HttpServer server;
  private int token;

  MockRegistry() throws IOException {
    this(HttpServer.create());
  }

  private MockRegistry(HttpServer server) throws IOException {
    this.server = server;
    server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::serve);
    server.start();
  }

  static MockRegistry secure(SSLContext tls) throws IOException {
    var server = HttpsServer.create();
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    return new MockRegistry(server);
  }

  String host() {
    return "127.0.0.1:" + server.getAddress().getPort();
  }

  /** Gives the blob's descriptor. */
  Map<String, Object> put(String mediaType, byte[] blob) {
    contents.put(digestOf(blob), blob);
    return Texts.fields("mediaType", mediaType, "digest", digestOf(blob), "size", blob.length);
  }

  static String digestOf(byte[] blob) {
    var hash = Digests.startSha256();
    hash.update(blob);
    return Digests.ofBlob(hash);
  }

  private void serve(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    String last = path.substring(path.lastIndexOf('/') + 1);
    String given = exchange.getRequestHeaders().getFirst("Authorization");
    byte[] body = exchange.getRequestBody().readAllBytes();
    var headers = exchange.getResponseHeaders();
    requests.add(exchange.getRequestURI() + " " + given);
    if (path.equals("/token")) {
      boolean known =
          login == null
              || login.equals(given)
              || new String(body, UTF_8).endsWith("&refresh_token=" + login);
      answer(exchange, known ? 200 : 401, ("{\"token\": \"t" + token + "\"}").getBytes(UTF_8));
    } else if (usesTokens ? !("Bearer t" + token++).equals(given) : !allows(given)) {
      String bearer = "Bearer realm=\"http://" + host() + "/token\",service=\"mock, inc\"";
      headers.add("WWW-Authenticate", usesTokens ? bearer : "Basic realm=\"mock\"");
      answer(exchange, 401, new byte[0]);
    } else if (!exchange.getRequestMethod().matches("GET|HEAD")) {
      contents.put(digestOf(body), body);
      contents.put(path.contains("/manifests/") ? last : "upload", body);
      headers.add("Location", "/v2/app/blobs/uploads/1");
      answer(exchange, exchange.getRequestMethod().equals("PUT") ? 201 : 202, new byte[0]);
    } else if (storage != null && path.contains("/blobs/")) {
      headers.add("Location", "http://" + storage.host() + path + "?signature=secret");
      answer(exchange, 307, new byte[0]);
    } else if (contents.containsKey(last)) {
      if (path.contains("/manifests/")) {
        var manifest = JsonParser.parseString(new String(contents.get(last), UTF_8));
        headers.add("Content-Type", ImageJson.text(manifest, "mediaType"));
      }
      answer(exchange, 200, contents.get(last));
    } else {
      answer(exchange, path.equals("/v2/") ? 200 : 404, new byte[0]);
    }
  }

  private boolean allows(String authorization) {
    return login == null || login.equals(authorization);
  }

  private static void answer(HttpExchange exchange, int status, byte[] body) throws IOException {
    boolean hasBody = body.length > 0 && !exchange.getRequestMethod().equals("HEAD");
    exchange.sendResponseHeaders(status, hasBody ? body.length : -1);
    if (hasBody) {
      exchange.getResponseBody().write(body);
    }
    exchange.close();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
