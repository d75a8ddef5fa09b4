package jpkg.internal.fetch;

import java.net.URI;
import java.net.URISyntaxException;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;

/** HTTP addresses, as users give them and as messages show them. */
final class Addresses {
  private Addresses() {}

  /** Reads an address that the user gave. {@code what} names it in the error. */
  static URI parseUrl(String text, String what) {
    try {
      var url = new URI(text.strip().replace(" ", "%20"));
      if (url.getHost() != null && url.getPort() < 1 << 16 && url.toString().matches("https?:.*")) {
        return url;
      }
    } catch (URISyntaxException e) {
      // The message below serves, and unlike this one's it shows no password.
    }
    throw new Failure(
        DiagnosticId.BAD_URL,
        what + " is not an HTTP address: " + withoutLogin(text),
        "Write it as http://host[:port][/path] or https://host[:port][/path].");
  }

  static int port(URI url) {
    return url.getPort() >= 0 ? url.getPort() : url.getScheme().equals("https") ? 443 : 80;
  }

  static String withoutLogin(Object url) {
    return url.toString().replaceFirst("//[^/]*@", "//");
  }
}
