package jpkg.internal.fetch;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses an address's proxy, from the settings that curl and npm read. */
final class Proxies {
  private Proxies() {}

  static @Nullable ProxyServer forUrl(URI url, FetchSettings settings) {
    var npm = new NpmConfig(settings);
    boolean secure = url.getScheme().equals("https");
    String proxy =
        Stream.of(
                secure
                    ? settings.variable("https_proxy", "HTTPS_PROXY")
                    : settings.variable("http_proxy", "HTTP_PROXY"),
                secure ? npm.get("https-proxy") : null,
                npm.get("proxy"),
                settings.variable("all_proxy", "ALL_PROXY"))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    return proxy == null
            || isExempt(url, settings.variable("no_proxy", "NO_PROXY"))
            || isExempt(url, npm.get("noproxy"))
        ? null
        : ProxyServer.parse(proxy);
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
          || (host + ":" + Addresses.port(url)).endsWith(domain)
          || isInRange(url.getHost(), item)) {
        return true;
      }
    }
    return false;
  }

  /** As in curl, a range such as {@code 10.0.0.0/8} never matches a name. */
  private static boolean isInRange(String host, String range) {
    String[] parts = range.split("/(?=\\d{1,3}$)", 2);
    byte[] address = bytesOf(host);
    byte[] network = bytesOf(parts[0]);
    if (address.length == 0 || address.length != network.length) {
      return false;
    }
    int freeBits = parts.length == 1 ? 0 : 8 * address.length - Integer.parseInt(parts[1]);
    return new BigInteger(1, address).xor(new BigInteger(1, network)).bitLength() <= freeBits;
  }

  /** Empty for anything but an IP address. In brackets, no text is ever looked up as a name. */
  private static byte[] bytesOf(String text) {
    String bare = text.replaceAll("^\\[|]$", "");
    try {
      return InetAddress.getByName("[" + (bare.contains(":") ? "" : "::ffff:") + bare + "]")
          .getAddress();
    } catch (UnknownHostException notAnAddress) {
      return new byte[0];
    }
  }
}
