package jpkg.internal.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import javax.net.ssl.SSLSocketFactory;

/**
 * One HTTP request.
 *
 * @param timeout bounds each silence, in milliseconds; connecting gets half of it
 * @param tls asked only if a connection needs it
 */
record Get(URI url, int timeout, Supplier<SSLSocketFactory> tls) {
  boolean isSecure() {
    return url.getScheme().equals("https");
  }

  Map<String, String> headers() {
    var headers = new LinkedHashMap<String, String>();
    headers.put("User-Agent", "jpkg");
    headers.put("Accept", "*/*");
    if (url.getUserInfo() != null) {
      headers.put("Authorization", basic(url.getUserInfo()));
    }
    return headers;
  }

  static String basic(String userAndPassword) {
    return "Basic " + Base64.getEncoder().encodeToString(userAndPassword.getBytes(UTF_8));
  }
}
