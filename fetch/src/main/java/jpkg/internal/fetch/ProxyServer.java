package jpkg.internal.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import org.jspecify.annotations.Nullable;

/**
 * A proxy that the user has named.
 *
 * @param user absent when the proxy wants no login
 */
record ProxyServer(
    Protocol protocol, String host, int port, @Nullable String user, String password) {
  /** How the proxy itself is spoken to. */
  enum Protocol {
    HTTP(80),
    HTTPS(443),
    SOCKS5(1080);

    final int defaultPort;

    Protocol(int defaultPort) {
      this.defaultPort = defaultPort;
    }
  }

  /** Looser than a URL, as curl and npm are: the password may hold anything, and the host a "_". */
  private static final Pattern ADDRESS =
      Pattern.compile(
          "(?:(?<scheme>\\w+)://)?+(?:(?<user>[^:]*)(?::(?<password>.*))?@)?"
              + "(?<host>[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(?<port>\\d{1,5}))?(?:/[^@]*)?");

  static ProxyServer parse(String text) {
    Matcher address = ADDRESS.matcher(text.strip());
    if (!address.matches()) {
      throw malformed(text);
    }
    Protocol protocol =
        switch (Objects.toString(address.group("scheme"), "http").toLowerCase(Locale.ROOT)) {
          case "http" -> Protocol.HTTP;
          case "https" -> Protocol.HTTPS;
          case "socks", "socks5", "socks5h" -> Protocol.SOCKS5;
          default -> throw malformed(text);
        };
    String digits = address.group("port");
    int port = digits == null ? protocol.defaultPort : Integer.parseInt(digits);
    if (port >= 1 << 16) {
      throw malformed(text);
    }
    String user = address.group("user");
    return new ProxyServer(
        protocol,
        address.group("host"),
        port,
        user == null ? null : unescape(user),
        unescape(Objects.toString(address.group("password"), "")));
  }

  /** Only {@code %} and two digits is an escape. */
  private static String unescape(String text) {
    return URLDecoder.decode(
        text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }

  private static Failure malformed(String text) {
    return new Failure(
        DiagnosticId.BAD_URL,
        "can't use the proxy " + text.replaceFirst("(?s)^(\\w+://)?.*@", "$1"),
        "Write it as http://host:port, https://host:port or socks5://host:port.");
  }

  String scheme() {
    return protocol.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public String toString() {
    return scheme() + "://" + host + ":" + port;
  }
}
