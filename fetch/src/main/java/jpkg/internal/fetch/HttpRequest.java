package jpkg.internal.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * What a download asks for.
 *
 * @param form makes it a POST
 */
record HttpRequest(URI url, String accept, @Nullable String authorization, @Nullable String form) {
  static final String ANY_TYPE = "*/*";

  /** With the login that the address itself may hold. */
  static HttpRequest get(URI url) {
    String login = url.getUserInfo();
    return new HttpRequest(url, ANY_TYPE, login == null ? null : basic(login), null);
  }

  static String basic(String userAndPassword) {
    return "Basic " + Base64.getEncoder().encodeToString(userAndPassword.getBytes(UTF_8));
  }

  /** Secrets go to no server but the one that they were meant for. */
  HttpRequest redirectedTo(URI next) {
    return isForServerOf(next)
        ? new HttpRequest(next, accept, authorization, form)
        : new HttpRequest(next, accept, get(next).authorization, null);
  }

  boolean isForServerOf(URI other) {
    return url.getScheme().equals(other.getScheme())
        && url.getHost().equalsIgnoreCase(other.getHost())
        && Addresses.port(url) == Addresses.port(other);
  }
}
