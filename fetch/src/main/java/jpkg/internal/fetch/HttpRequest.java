package jpkg.internal.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a download or a call asks for. */
public record HttpRequest(
    String method, URI url, Map<String, String> headers, @Nullable Body body) {
  private static final String AUTHORIZATION = "Authorization";

  /** What is sent along. Text and small data are bytes, and anything larger is a file. */
  public sealed interface Body {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Bytes(byte[] bytes) implements Body {}

    record File(Path path) implements Body {}
  }

  /** With the login that the address itself may hold. */
  public static HttpRequest get(URI url) {
    String login = url.getUserInfo();
    return new HttpRequest("GET", url, Map.of("Accept", "*/*"), null)
        .authorized(login == null ? null : basic(login));
  }

  public static HttpRequest post(URI url, String type, byte[] body) {
    return new HttpRequest("POST", url, Map.of("Content-Type", type), new Body.Bytes(body));
  }

  static String basic(String userAndPassword) {
    return "Basic " + Base64.getEncoder().encodeToString(userAndPassword.getBytes(UTF_8));
  }

  public HttpRequest authorized(@Nullable String authorization) {
    return with(AUTHORIZATION, authorization);
  }

  HttpRequest with(String header, @Nullable String value) {
    var changed = new HashMap<>(headers);
    changed.compute(header, (name, old) -> value);
    return new HttpRequest(method, url, changed, body);
  }

  /** Secrets go to no server but the one that they were meant for. */
  HttpRequest redirectedTo(URI next) {
    return isForServerOf(next)
        ? new HttpRequest(method, next, headers, body)
        : get(next).with("Accept", headers.get("Accept"));
  }

  boolean isForServerOf(URI other) {
    return url.getScheme().equals(other.getScheme())
        && url.getHost().equalsIgnoreCase(other.getHost())
        && Addresses.port(url) == Addresses.port(other);
  }
}
