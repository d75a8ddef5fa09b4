package jpkg.internal.fetch;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertPathBuilderException;
import java.time.Duration;
import java.util.Locale;
import javax.net.ssl.SSLSocketFactory;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import org.jspecify.annotations.Nullable;

/** Downloads files over HTTP, with proxies, redirects, time-outs and retries. */
public final class Downloader {

  private static final int ATTEMPTS = 3;
  private static final int MAX_REDIRECTS = 10;

  private final FetchSettings settings;
  private final FetchListener listener;
  private final Duration timeout;
  private final Duration firstPause;
  private @Nullable SSLSocketFactory tls;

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
    download(url, file);
    String actual = Digests.sha256(file);
    if (!actual.equals(sha256.toLowerCase(Locale.ROOT))) {
      throw Wording.checksum(
          Addresses.withoutLogin(url),
          sha256,
          actual,
          "The download was discarded. Check the mirror, and any proxy on the way.");
    }
  }

  /** Throws {@link IOException} only when the file can't be written. */
  public void download(URI url, Path file) throws IOException {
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
          transfer(url, file, what);
          return;
        } catch (Setback setback) {
          reached |= setback.answered;
          if (attempt == ATTEMPTS) {
            throw failure(
                reached ? DiagnosticId.DOWNLOAD_FAILED : DiagnosticId.HOST_UNREACHABLE,
                url,
                setback.reason);
          }
          Thread.sleep(firstPause.toMillis() * attempt * attempt);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    } finally {
      listener.finished(what);
    }
  }

  private void transfer(URI url, Path file, String what) throws IOException, Setback {
    Reply reply = follow(url);
    try (OutputStream out = Files.newOutputStream(file)) {
      long total = reply.length();
      long done = 0;
      byte[] buffer = new byte[1 << 16];
      for (int count; (count = read(reply.body(), buffer)) >= 0; ) {
        out.write(buffer, 0, count);
        done += count;
        listener.progress(what, done, total);
      }
      if (done < total) {
        throw new Setback(true, "it was cut off after " + done + " of " + total + " bytes");
      }
    } finally {
      hangUp(reply);
    }
  }

  private static int read(InputStream body, byte[] buffer) throws Setback {
    try {
      return body.read(buffer);
    } catch (IOException e) {
      throw new Setback(true, "it was cut off (" + Wording.describe(e) + ")");
    }
  }

  private static void hangUp(Reply reply) {
    try {
      reply.connection().close();
    } catch (IOException e) {
      // All that was wanted of it has been read.
    }
  }

  /** Follows redirects to a successful response. */
  private Reply follow(URI first) throws Setback {
    URI url = first;
    for (int hop = 0; hop <= MAX_REDIRECTS; hop++) {
      ProxyServer proxy = Proxies.forUrl(url, settings);
      Reply reply;
      try {
        reply = send(new Get(url, (int) timeout.toMillis(), this::tls), proxy);
      } catch (IOException e) {
        throw new Setback(hop > 0, describe(e) + (proxy == null ? "" : ", by way of " + proxy));
      }
      int status = reply.status();
      if (status == HttpURLConnection.HTTP_OK) {
        return reply;
      }
      String location = reply.location();
      hangUp(reply);
      String answer = "the server answered with HTTP status " + status;
      if (status >= 500 || status == 408 || status == 429) {
        // With these two, a proxy says that it can't reach the host.
        throw new Setback(proxy == null || (status != 502 && status != 504), answer);
      } else if (status / 100 != 3 || location == null) {
        throw failure(
            status == 404 ? DiagnosticId.DOWNLOAD_NOT_FOUND : DiagnosticId.DOWNLOAD_FAILED,
            first,
            answer);
      }
      url = redirect(url, location);
    }
    throw failure(DiagnosticId.DOWNLOAD_FAILED, first, "it redirects without end");
  }

  private static URI redirect(URI from, String location) {
    try {
      URI to =
          Addresses.parseUrl(from.resolve(location.replace(" ", "%20")).toString(), "a redirect");
      if (from.getScheme().equals("http") || to.getScheme().equals("https")) {
        return to;
      }
    } catch (IllegalArgumentException e) {
      throw failure(DiagnosticId.DOWNLOAD_FAILED, from, "it redirects to a malformed address");
    }
    throw failure(DiagnosticId.DOWNLOAD_FAILED, from, "it redirects from HTTPS to HTTP");
  }

  private static Reply send(Get get, @Nullable ProxyServer proxy) throws IOException {
    if (proxy == null || proxy.protocol() == ProxyServer.Protocol.HTTP) {
      Reply reply = JdkTransport.send(get, proxy);
      // The JDK logs in by Digest and NTLM, but withholds a plain password for an HTTPS request.
      if (proxy == null
          || proxy.user() == null
          || reply.status() != HttpURLConnection.HTTP_PROXY_AUTH) {
        return reply;
      }
      hangUp(reply);
    }
    return TunnelTransport.send(get, proxy);
  }

  private synchronized SSLSocketFactory tls() {
    if (tls == null) {
      tls = Authorities.sockets(settings, listener);
    }
    return tls;
  }

  private static String describe(IOException failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof CertPathBuilderException) {
        return "its certificate is from an unknown authority (name yours in NODE_EXTRA_CA_CERTS)";
      }
    }
    return Wording.describe(failure);
  }

  private static Failure failure(DiagnosticId id, URI url, String why) {
    return new Failure(
        id,
        "can't download " + Addresses.withoutLogin(url) + ": " + why,
        "Check the network, the mirror and HTTPS_PROXY, and try again.");
  }

  /** A failure that another attempt may not have. */
  private static final class Setback extends Exception {
    private static final long serialVersionUID = 1;

    final boolean answered;
    final String reason;

    Setback(boolean answered, String reason) {
      super(reason);
      this.answered = answered;
      this.reason = reason;
    }
  }
}
