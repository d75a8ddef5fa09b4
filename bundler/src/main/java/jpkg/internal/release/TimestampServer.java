package jpkg.internal.release;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.fetch.FetchSettings;
import jpkg.internal.fetch.ProxiedUrl;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Options;
import net.jsign.DigestAlgorithm;
import net.jsign.timestamp.RFC3161Timestamper;
import net.jsign.timestamp.TimestampingException;
import org.bouncycastle.cms.CMSSignedData;
import org.jspecify.annotations.Nullable;

/** The RFC 3161 server that dates a signature, so that it outlives its certificate. */
final class TimestampServer extends RFC3161Timestamper {
  // jsign's own choices. Plain HTTP will do, since the answer is signed.
  private static final String MICROSOFT = "http://timestamp.acs.microsoft.com/";
  private static final String SECTIGO = "http://timestamp.sectigo.com";

  private static final int TRIES = 3;
  private static final Duration PAUSE = Duration.ofSeconds(2);

  TimestampServer(URI url, FetchSettings settings) {
    tsaurl = ProxiedUrl.of(url, settings);
    tsaurls = List.of(tsaurl);
  }

  /** The user's server or the store's usual one, unless the user wants none. */
  static @Nullable URI choose(BuildRequest request) {
    String given = request.get(Options.TIMESTAMP_URL);
    if (given != null) {
      return given.equals("none") ? null : parse(given);
    }
    if (request.isOn(Options.OFFLINE)) {
      throw Failure.usage(
          "--offline forbids asking the default timestamp server",
          "Name a server with --timestamp-url, or give it \"none\".");
    }
    boolean isMicrosofts = request.get(Options.STORE_TYPE, "").equalsIgnoreCase("TRUSTEDSIGNING");
    return URI.create(isMicrosofts ? MICROSOFT : SECTIGO);
  }

  private static URI parse(String text) {
    URI url = URI.create(Downloads.webAddress("--timestamp-url", text));
    if (url.getHost() == null || url.getUserInfo() != null) {
      throw Failure.usage(
          "--timestamp-url must name a host, and no login", "Write it as http://host/path.");
    }
    return url;
  }

  /** Has a trifle dated, to learn that the server works. */
  void check() {
    timestamp(DigestAlgorithm.SHA256, new byte[0]);
  }

  /** It tries again itself, since jsign's own loop hides why it gave up. */
  @Override
  protected CMSSignedData timestamp(DigestAlgorithm algorithm, byte[] signature) {
    for (int attempt = 1; ; attempt++) {
      try {
        return super.timestamp(algorithm, signature);
      } catch (IOException | TimestampingException e) {
        if (attempt == TRIES || Thread.currentThread().isInterrupted()) {
          throw failure(e);
        }
        LockSupport.parkNanos(PAUSE.toNanos());
      }
    }
  }

  private Failure failure(Throwable reason) {
    return new Failure(
        DiagnosticId.TIMESTAMP_FAILED,
        "the timestamp server " + tsaurl + " gave no timestamp: " + Causes.of(reason),
        "Check the network and HTTP_PROXY, or name another server with --timestamp-url.");
  }
}
