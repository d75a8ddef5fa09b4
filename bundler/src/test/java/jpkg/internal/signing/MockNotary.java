package jpkg.internal.signing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.Signature;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** Apple's notary and its bucket, on loopback. */
final class MockNotary implements AutoCloseable {
  static final String ID = "2efe2717-52ef-43a5-96dc-0797e4ca1041";

  /** Each poll takes the next: a status of a submission, or one of HTTP. The last stays. */
  final Queue<Object> polls = new ConcurrentLinkedQueue<>();

  /** The next requests of any kind get these HTTP statuses. */
  final Queue<Integer> faults = new ConcurrentLinkedQueue<>();

  final List<String> requests = new CopyOnWriteArrayList<>();
  final List<String> tokens = new CopyOnWriteArrayList<>();
  volatile JsonObject submitted;
  volatile byte[] uploaded;

  private final PublicKey key;
  private final HttpServer server;

  MockNotary(PublicKey key) throws IOException {
    this.key = key;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            serve(exchange);
          } catch (GeneralSecurityException e) {
            throw new IOException(e);
          }
        });
    server.start();
  }

  URI url() {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
  }

  private void serve(HttpExchange exchange) throws IOException, GeneralSecurityException {
    String request =
        exchange.getRequestMethod()
            + " "
            + exchange.getRequestURI().getPath().replace("/notary/v2", "");
    String login = exchange.getRequestHeaders().getFirst("Authorization");
    byte[] body = exchange.getRequestBody().readAllBytes();
    requests.add(request);
    if (!faults.isEmpty()) {
      answer(exchange, faults.remove(), Map.of());
    } else if (request.equals("PUT /bucket/prod/a b.zip")) {
      uploaded = body;
      boolean known =
          login.startsWith("AWS4-HMAC-SHA256 Credential=AKID/")
              && "session".equals(exchange.getRequestHeaders().getFirst("x-amz-security-token"));
      answer(exchange, known ? 200 : 403, Map.of());
    } else if (request.equals("GET /log")) {
      var issue =
          Map.of(
              "path",
              "app.zip/app-macos",
              "message",
              "The signature does not include a secure timestamp.");
      answer(
          exchange,
          login == null ? 200 : 400,
          Map.of(
              "statusSummary",
              "Archive contains critical validation errors",
              "issues",
              List.of(issue)));
    } else if (!accepts(login.substring("Bearer ".length()))) {
      answer(exchange, 401, Map.of("errors", List.of(Map.of("detail", login + " is not valid"))));
    } else {
      serveApi(exchange, request, body);
    }
  }

  private void serveApi(HttpExchange exchange, String request, byte[] body) throws IOException {
    switch (request) {
      case "GET /submissions" -> answer(exchange, 200, Map.of("data", List.of()));
      case "POST /submissions" -> {
        submitted = JsonParser.parseString(new String(body, UTF_8)).getAsJsonObject();
        data(
            exchange,
            Map.of(
                "awsAccessKeyId",
                "AKID",
                "awsSecretAccessKey",
                "secret",
                "awsSessionToken",
                "session",
                "bucket",
                "bucket",
                "object",
                "prod/a b.zip"));
      }
      case "GET /submissions/" + ID -> {
        Object next = polls.size() > 1 ? polls.remove() : polls.element();
        if (next instanceof Integer status) {
          answer(exchange, status, Map.of());
        } else {
          data(exchange, Map.of("name", submitted.get("submissionName"), "status", next));
        }
      }
      case "GET /submissions/" + ID + "/logs" ->
          data(exchange, Map.of("developerLogUrl", url() + "/log?signed"));
      default -> answer(exchange, 404, Map.of());
    }
  }

  private boolean accepts(String token) throws GeneralSecurityException {
    tokens.add(token);
    String[] parts = token.split("\\.", -1);
    Signature verifier = Signature.getInstance("SHA256withECDSAinP1363Format");
    verifier.initVerify(key);
    verifier.update((parts[0] + "." + parts[1]).getBytes(UTF_8));
    JsonObject header = decode(parts[0]);
    JsonObject claims = decode(parts[1]);
    long left = claims.get("exp").getAsLong() - Instant.now().getEpochSecond();
    return verifier.verify(Base64.getUrlDecoder().decode(parts[2]))
        && Stream.of(header.get("alg"), header.get("kid"), claims.get("iss"), claims.get("aud"))
            .map(JsonElement::getAsString)
            .toList()
            .equals(List.of("ES256", "KEYID", "issuer", "appstoreconnect-v1"))
        && left > 0
        && left <= 1200;
  }

  private static JsonObject decode(String part) {
    return JsonParser.parseString(new String(Base64.getUrlDecoder().decode(part), UTF_8))
        .getAsJsonObject();
  }

  private static void data(HttpExchange exchange, Map<String, ?> attributes) throws IOException {
    answer(exchange, 200, Map.of("data", Map.of("id", ID, "attributes", attributes)));
  }

  private static void answer(HttpExchange exchange, int status, Object body) throws IOException {
    SigningServices.answer(exchange, status, new Gson().toJson(body).getBytes(UTF_8));
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
