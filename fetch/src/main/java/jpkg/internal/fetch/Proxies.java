package jpkg.internal.fetch;

import java.net.URI;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the proxy variables as curl and npm do. */
final class Proxies {
  private Proxies() {}

  static @Nullable URI forUrl(URI url, FetchSettings settings) {
    String proxy =
        url.getScheme().equals("https")
            ? settings.variable("https_proxy", "HTTPS_PROXY", "npm_config_https_proxy")
            : settings.variable("http_proxy", "HTTP_PROXY", "npm_config_proxy");
    if (proxy == null || isExempt(url, settings.variable("no_proxy", "NO_PROXY"))) {
      return null;
    }
    return Addresses.parseUrl(proxy.contains("://") ? proxy : "http://" + proxy, "the proxy");
  }

  private static boolean isExempt(URI url, @Nullable String exemptions) {
    if (exemptions == null) {
      return false;
    }
    String host = "." + url.getHost().toLowerCase(Locale.ROOT);
    for (String item : exemptions.toLowerCase(Locale.ROOT).split("[,\\s]+", -1)) {
      String domain = "." + item.replaceFirst("^\\*?\\.", "");
      if (item.equals("*")
          || host.endsWith(domain)
          || (host + ":" + Addresses.port(url)).endsWith(domain)) {
        return true;
      }
    }
    return false;
  }
}
