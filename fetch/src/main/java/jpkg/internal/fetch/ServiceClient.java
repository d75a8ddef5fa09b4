package jpkg.internal.fetch;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import jpkg.internal.diagnostics.Failure;

/** Calls a web service through the user's proxy. What an answer means is for the caller to say. */
public final class ServiceClient {
  private static final Duration SILENCE = Duration.ofMinutes(1);
  private static final int LARGEST_ANSWER = 16 << 20;

  /** An answer of any status. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Reply(int status, byte[] body) {
    public boolean isSuccess() {
      return status / 100 == 2;
    }

    /** Whether the same request may succeed later. */
    public boolean isPassingFault() {
      return Downloader.isPassingFault(status);
    }
  }

  private final FetchSettings settings;
  private final FetchListener listener;

  public ServiceClient(FetchSettings settings, FetchListener listener) {
    this.settings = settings;
    this.listener = listener;
  }

  /** Reads a service's address, which the user gave as {@code what}. */
  public static URI address(String text, String what) {
    URI url = Addresses.parseUrl(text, what);
    if (url.getUserInfo() != null) {
      throw Failure.usage(
          what + " must name a host, and no login", "Write it as http://host/path.");
    }
    return url;
  }

  /**
   * Tries once, and follows no redirect.
   *
   * @throws IOException if no answer came. Its message says why.
   */
  public Reply call(HttpRequest request) throws IOException {
    ProxyServer proxy = Proxies.forUrl(request.url(), settings);
    try (var exchange =
        new HttpExchange(request, proxy, SILENCE, () -> Authorities.context(settings, listener))) {
      if (exchange.isTunnelRefused()) {
        throw new IOException("the proxy answered with HTTP status " + exchange.status());
      }
      return new Reply(exchange.status(), exchange.body().readNBytes(LARGEST_ANSWER));
    } catch (IOException e) {
      throw new IOException(ErrorText.unanswered(e, proxy), e);
    }
  }
}
