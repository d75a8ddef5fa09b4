package jpkg.internal.fetch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Authenticator;
import java.net.PasswordAuthentication;
import java.util.Objects;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's SOCKS client takes its login only from the authenticator of the whole process. This one
 * answers for the thread that is connecting, and hands all else to the one that it replaced.
 */
final class SocksLogin extends Authenticator {
  private static final ThreadLocal<@Nullable ProxyServer> CONNECTING = new ThreadLocal<>();

  private final @Nullable Authenticator replaced = getDefault();

  static <T> T during(@Nullable ProxyServer proxy, IOSupplier<T> request) throws IOException {
    if (proxy == null || proxy.protocol() != ProxyServer.Protocol.SOCKS5) {
      return request.get();
    }
    install();
    CONNECTING.set(proxy);
    try {
      return request.get();
    } finally {
      CONNECTING.remove();
    }
  }

  private static synchronized void install() {
    if (!(getDefault() instanceof SocksLogin)) {
      setDefault(new SocksLogin());
    }
  }

  @Override
  protected @Nullable PasswordAuthentication getPasswordAuthentication() {
    ProxyServer proxy = CONNECTING.get();
    if (proxy != null) {
      return new PasswordAuthentication(
          asSent(Objects.toString(proxy.user(), "")), asSent(proxy.password()).toCharArray());
    }
    return replaced == null
        ? null
        : replaced.requestPasswordAuthenticationInstance(
            getRequestingHost(),
            getRequestingSite(),
            getRequestingPort(),
            getRequestingProtocol(),
            getRequestingPrompt(),
            getRequestingScheme(),
            getRequestingURL(),
            getRequestorType());
  }

  /** The JDK sends one byte for each character, and proxies expect UTF-8. */
  private static String asSent(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }
}
