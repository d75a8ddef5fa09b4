package jpkg.internal.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import javax.net.ssl.SSLContext;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import org.jspecify.annotations.Nullable;

/** Downloads files over HTTP, with proxies, redirects, time-outs and retries. */
public final class Downloader {

  private static final int ATTEMPTS = 3;
  private static final int MAX_REDIRECTS = 10;
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

  private final FetchSettings settings;
  private final FetchListener listener;
  private final Duration timeout;
  private final Duration firstPause;
  private @Nullable SSLContext tls;

  public Downloader(FetchSettings settings, FetchListener listener) {
    this(settings, listener, Duration.ofSeconds(20), Duration.ofMillis(250));
  }

  /** The time-out bounds each silence, and not the whole download. */
  Downloader(
      FetchSettings settings, FetchListener listener, Duration timeout, Duration firstPause) {
    this.settings = settings;
    this.listener = listener;
    this.timeout = timeout;
    this.firstPause = firstPause;
  }

  /** Downloads a file, and fails unless it has this SHA-256. */
  public void download(URI url, Path file, String sha256) throws IOException {
    String type = fetch(HttpRequest.get(url), file);
    String actual = Digests.sha256(file);
    if (!actual.equals(sha256.toLowerCase(Locale.ROOT))) {
      if (isMessage(file, type)) {
        throw failure(
            DiagnosticId.DOWNLOAD_FAILED,
            url,
            "a message came in its place, such as a proxy's login page");
      }
      throw ErrorText.checksum(
          Addresses.withoutLogin(url),
          sha256,
          actual,
          "The download was discarded. Check the mirror, and any proxy on the way.");
    }
  }

  /** Whether it is nothing, a web page, or what the server itself calls text. */
  private static boolean isMessage(Path file, String type) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      String head = new String(in.readNBytes(1024), UTF_8);
      return head.matches("(?s)[\\uFEFF\\s]*(<.*)?")
          || (type.matches("(?i)(text/|application/json).*") && head.indexOf('\0') < 0);
    }
  }

  /** Throws {@link IOException} only when the file can't be written. */
  public void download(URI url, Path file) throws IOException {
    fetch(HttpRequest.get(url), file);
  }

  /** The status of the answer to a single attempt, or 0 if none came. */
  int probe(URI url) {
    try (var exchange = send(HttpRequest.get(url), Proxies.forUrl(url, settings), false)) {
      return exchange.status();
    } catch (Retryable unanswered) {
      return 0;
    }
  }

  private String fetch(HttpRequest request, Path file) throws IOException {
    try {
      return fetchOrChallenge(request, file);
    } catch (LoginWanted e) {
      throw failure(DiagnosticId.DOWNLOAD_FAILED, request.url(), answered(e.status));
    }
  }

  /** Saves the answer, and returns the type that the server gave it. */
  String fetchOrChallenge(HttpRequest request, Path file) throws IOException, LoginWanted {
    URI url = request.url();
    String what = "Downloading " + file.getFileName();
    if (settings.offline()) {
      throw new Failure(
          DiagnosticId.OFFLINE,
          "--offline forbids downloading " + Addresses.withoutLogin(url),
          "Drop --offline.");
    }
    listener.started(what);
    try {
      boolean reached = false;
      for (int attempt = 1; ; attempt++) {
        try {
          return transfer(request, file, what);
        } catch (Retryable e) {
          reached |= e.answered;
          if (attempt == ATTEMPTS || e.pause.compareTo(LONGEST_PAUSE) > 0) {
            throw failure(
                reached ? DiagnosticId.DOWNLOAD_FAILED : DiagnosticId.HOST_UNREACHABLE,
                url,
                e.reason);
          }
          Thread.sleep(Math.max(e.pause.toMillis(), firstPause.toMillis() * attempt * attempt));
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    } finally {
      listener.finished(what);
    }
  }

  /** Follows redirects to a successful response, and saves it. */
  private String transfer(HttpRequest request, Path file, String what)
      throws IOException, Retryable, LoginWanted {
    URI first = request.url();
    URI url = first;
    for (int hop = 0; hop <= MAX_REDIRECTS; hop++) {
      ProxyServer proxy = Proxies.forUrl(url, settings);
      try (HttpExchange exchange = send(request.redirectedTo(url), proxy, hop > 0)) {
        int status = exchange.status();
        if (exchange.isTunnelRefused()) {
          String cause = "the proxy answered with HTTP status " + status + ", by way of " + proxy;
          throw new Retryable(hop > 0, cause, exchange.retryAfter());
        }
        if (status == 200) {
          save(exchange, file, what);
          return String.valueOf(exchange.header("Content-Type"));
        }
        if ((status == 401 || status == 403) && request.isForServerOf(url)) {
          throw new LoginWanted(status, exchange.headers("WWW-Authenticate"));
        }
        String location = exchange.header("Location");
        String answer = answered(status);
        if (isPassingFault(status)) {
          // With these two, a proxy says that it can't reach the host.
          boolean answered = proxy == null || (status != 502 && status != 504);
          throw new Retryable(answered, answer, exchange.retryAfter());
        } else if (status / 100 != 3 || location == null) {
          throw failure(
              status == 404 ? DiagnosticId.DOWNLOAD_NOT_FOUND : DiagnosticId.DOWNLOAD_FAILED,
              first,
              answer);
        }
        url = redirect(first, url, location);
      }
    }
    throw failure(DiagnosticId.DOWNLOAD_FAILED, first, "it redirects without end");
  }

  private HttpExchange send(HttpRequest request, @Nullable ProxyServer proxy, boolean redirected)
      throws Retryable {
    try {
      return new HttpExchange(request, proxy, timeout, this::tls);
    } catch (IOException e) {
      String reason = ErrorText.unanswered(e, proxy);
      throw new Retryable(redirected, reason, Duration.ZERO);
    }
  }

  private void save(HttpExchange exchange, Path file, String what) throws IOException, Retryable {
    InputStream body = exchange.body();
    try (OutputStream out = Files.newOutputStream(file)) {
      long done = 0;
      byte[] buffer = new byte[1 << 16];
      for (int count; (count = read(body, buffer)) >= 0; ) {
        out.write(buffer, 0, count);
        done += count;
        listener.progress(what, done, exchange.length());
      }
    }
  }

  private static int read(InputStream body, byte[] buffer) throws Retryable {
    try {
      return body.read(buffer);
    } catch (IOException e) {
      throw new Retryable(true, "it was cut off (" + ErrorText.describe(e) + ")", Duration.ZERO);
    }
  }

  static boolean isPassingFault(int status) {
    return status >= 500 || status == 408 || status == 429;
  }

  private static String answered(int status) {
    return "the server answered with HTTP status " + status;
  }

  /** An error names the first address, since a later one may hold a signature. */
  private static URI redirect(URI first, URI from, String location) {
    try {
      URI to =
          Addresses.parseUrl(from.resolve(location.replace(" ", "%20")).toString(), "a redirect");
      if (from.getScheme().equals("http") || to.getScheme().equals("https")) {
        return to;
      }
    } catch (IllegalArgumentException | Failure e) {
      throw failure(DiagnosticId.DOWNLOAD_FAILED, first, "it redirects to a malformed address");
    }
    throw failure(DiagnosticId.DOWNLOAD_FAILED, first, "it redirects from HTTPS to HTTP");
  }

  private synchronized SSLContext tls() {
    if (tls == null) {
      tls = Authorities.context(settings, listener);
    }
    return tls;
  }

  private static Failure failure(DiagnosticId id, URI url, String why) {
    return new Failure(
        id,
        "can't download " + Addresses.withoutLogin(url) + ": " + why,
        "Check the network, the mirror and HTTPS_PROXY, and try again.");
  }

  /** The server that was asked, and none that it redirected to, wants a login or another one. */
  static final class LoginWanted extends Exception {
    private static final long serialVersionUID = 1;

    final int status;
    final transient List<String> challenges;

    LoginWanted(int status, List<String> challenges) {
      this.status = status;
      this.challenges = challenges;
    }
  }

  /** A failure that another attempt may not have. */
  private static final class Retryable extends Exception {
    private static final long serialVersionUID = 1;

    final boolean answered;
    final String reason;
    final Duration pause;

    /** {@code pause} is what the server asks for. */
    Retryable(boolean answered, String cause, Duration pause) {
      this.answered = answered;
      this.reason =
          pause.toSeconds() > 0
              ? cause + ", and asks for a pause of " + pause.toSeconds() + " s"
              : cause;
      this.pause = pause;
    }
  }
}
