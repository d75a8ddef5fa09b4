package jpkg.internal.signing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.Signature;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.DERNull;
import org.bouncycastle.asn1.nist.NISTObjectIdentifiers;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.DigestInfo;
import org.bouncycastle.cert.jcajce.JcaCertStore;
import org.bouncycastle.cms.jcajce.JcaSimpleSignerInfoGeneratorBuilder;
import org.bouncycastle.operator.jcajce.JcaDigestCalculatorProviderBuilder;
import org.bouncycastle.tsp.TSPAlgorithms;
import org.bouncycastle.tsp.TimeStampRequest;
import org.bouncycastle.tsp.TimeStampResponseGenerator;
import org.bouncycastle.tsp.TimeStampTokenGenerator;

/** On loopback: an Azure Key Vault with one key, and a timestamp server at /time. */
final class SigningServices implements AutoCloseable {
  static final String TOKEN = "the-vaults-token";

  private static final AlgorithmIdentifier SHA_256 =
      new AlgorithmIdentifier(NISTObjectIdentifiers.id_sha256, DERNull.INSTANCE);

  /** How many of the next requests for a timestamp are refused. */
  final AtomicInteger refusals = new AtomicInteger();

  /**
   * While it is set, it plays a proxy that wants this login, and has the timestamp server behind
   * it.
   */
  volatile String proxyLogin = "";

  private final Identity publisher;
  private final HttpServer server;

  private interface Route {
    void serve(HttpExchange exchange) throws Exception;
  }

  SigningServices(Identity publisher) throws IOException {
    this.publisher = publisher;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    route("/time", this::stamp);
    route("/", this::vault);
    server.start();
  }

  String url(String path) {
    return "http://127.0.0.1:" + server.getAddress().getPort() + path;
  }

  private void route(String path, Route route) {
    server.createContext(
        path,
        exchange -> {
          try (exchange) {
            route.serve(exchange);
          } catch (Exception e) {
            throw new IOException(e);
          }
        });
  }

  private void stamp(HttpExchange exchange) throws Exception {
    var request = new TimeStampRequest(exchange.getRequestBody().readAllBytes());
    String login = "Basic " + Base64.getEncoder().encodeToString(proxyLogin.getBytes(UTF_8));
    if (!proxyLogin.isEmpty()
        && !login.equals(exchange.getRequestHeaders().getFirst("Proxy-Authorization"))) {
      exchange.getResponseHeaders().add("Proxy-Authenticate", "Basic realm=\"office\"");
      exchange.sendResponseHeaders(407, -1);
    } else if (refusals.getAndDecrement() > 0) {
      exchange.sendResponseHeaders(503, -1);
    } else {
      var tokens =
          new TimeStampTokenGenerator(
              new JcaSimpleSignerInfoGeneratorBuilder()
                  .build(
                      "SHA256withRSA",
                      Identity.CLOCK.keys().getPrivate(),
                      Identity.CLOCK.certificate()),
              new JcaDigestCalculatorProviderBuilder().build().get(SHA_256),
              new ASN1ObjectIdentifier("1.2.3.4"));
      tokens.addCertificates(new JcaCertStore(List.of(Identity.CLOCK.certificate())));
      var response =
          new TimeStampResponseGenerator(tokens, TSPAlgorithms.ALLOWED)
              .generate(request, BigInteger.ONE, Date.from(Instant.now()));
      answer(exchange, 200, response.getEncoded());
    }
  }

  private void vault(HttpExchange exchange) throws Exception {
    String given = exchange.getRequestHeaders().getFirst("Authorization");
    boolean known = given.equals("Bearer " + TOKEN);
    Object body =
        known
            ? vaultsAnswer(exchange)
            : Map.of("error", Map.of("code", "Forbidden", "message", given + " is unknown"));
    exchange.getResponseHeaders().add("Content-Type", "application/json");
    answer(exchange, known ? 200 : 403, new Gson().toJson(body).getBytes(UTF_8));
  }

  private Object vaultsAnswer(HttpExchange exchange) throws Exception {
    return switch (exchange.getRequestURI().getPath()) {
      case "/certificates" -> Map.of("value", List.of(Map.of("id", url("/certificates/code"))));
      case "/certificates/code" ->
          Map.of(
              "kid", url("/keys/code"),
              "cer", Base64.getEncoder().encodeToString(publisher.certificate().getEncoded()),
              "policy", Map.of("key_props", Map.of("kty", "RSA-HSM")));
      default -> {
        String request = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        String digest =
            JsonParser.parseString(request).getAsJsonObject().get("value").getAsString();
        var signer = Signature.getInstance("NONEwithRSA");
        signer.initSign(publisher.keys().getPrivate());
        signer.update(new DigestInfo(SHA_256, Base64.getDecoder().decode(digest)).getEncoded());
        yield Map.of("value", Base64.getUrlEncoder().encodeToString(signer.sign()));
      }
    };
  }

  static void answer(HttpExchange exchange, int status, byte[] body) throws IOException {
    exchange.sendResponseHeaders(status, body.length);
    exchange.getResponseBody().write(body);
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
