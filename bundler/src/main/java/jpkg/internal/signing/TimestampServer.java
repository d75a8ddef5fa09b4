package jpkg.internal.signing;

import java.io.IOException;
import java.math.BigInteger;
import java.net.URI;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.Digests;
import jpkg.internal.fetch.HttpRequest;
import jpkg.internal.fetch.ServiceClient;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Fetching;
import jpkg.internal.model.Option;
import jpkg.internal.model.Options;
import jpkg.internal.model.Reporter;
import org.bouncycastle.asn1.nist.NISTObjectIdentifiers;
import org.bouncycastle.cms.CMSSignedData;
import org.bouncycastle.tsp.TSPException;
import org.bouncycastle.tsp.TimeStampRequest;
import org.bouncycastle.tsp.TimeStampRequestGenerator;
import org.bouncycastle.tsp.TimeStampResponse;
import org.jspecify.annotations.Nullable;

/**
 * The RFC 3161 server that dates a signature, so that it outlives its certificate. Plain HTTP will
 * do, since the answer is signed.
 *
 * @param flag the one that names another server
 */
record TimestampServer(URI url, Option<String> flag, ServiceClient client) {
  private static final int TRIES = 3;
  private static final Duration PAUSE = Duration.ofSeconds(2);

  /** The user's server or the usual one. If the user wants none, it says what that costs. */
  static @Nullable TimestampServer choose(
      BuildRequest request, Option<String> flag, String usual, Reporter reporter) {
    String address = request.get(flag, usual);
    if (address.equalsIgnoreCase("none")) {
      reporter.report(
          Finding.note(
              DiagnosticId.NO_TIMESTAMP,
              "with " + flag + " none, the signature ends when the certificate does",
              "Drop that flag."));
      return null;
    } else if (request.isOn(Options.OFFLINE) && !request.has(flag)) {
      throw Failure.usage(
          "--offline forbids asking the default timestamp server",
          "Name a server with " + flag + ", or give it \"none\".");
    }
    var client = new ServiceClient(Fetching.settings(request), Fetching.listener(reporter));
    return new TimestampServer(ServiceClient.address(address, flag.toString()), flag, client);
  }

  /** Has a trifle dated, to learn that the server works. */
  void check() {
    date(new byte[0]);
  }

  /** The server's token for the value of a signature. */
  CMSSignedData date(byte[] signature) {
    for (int attempt = 1; ; attempt++) {
      try {
        return ask(signature);
      } catch (IOException | TSPException e) {
        if (attempt == TRIES || Thread.currentThread().isInterrupted()) {
          throw new Failure(
              DiagnosticId.TIMESTAMP_FAILED,
              "the timestamp server " + url + " gave no timestamp: " + Causes.of(e),
              "Check the network and HTTP_PROXY, or name another server with " + flag + ".");
        }
        LockSupport.parkNanos(PAUSE.toNanos());
      }
    }
  }

  private CMSSignedData ask(byte[] signature) throws IOException, TSPException {
    var questions = new TimeStampRequestGenerator();
    questions.setCertReq(true);
    TimeStampRequest question =
        questions.generate(
            NISTObjectIdentifiers.id_sha256,
            Digests.startSha256().digest(signature),
            new BigInteger(63, new SecureRandom()));
    ServiceClient.Reply reply =
        client.call(HttpRequest.post(url, "application/timestamp-query", question.getEncoded()));
    if (!reply.isSuccess()) {
      throw new IOException("it answered with HTTP status " + reply.status());
    }
    TimeStampResponse answer = read(reply.body());
    answer.validate(question);
    if (answer.getTimeStampToken() == null) {
      throw new IOException("it refused, with the status " + answer.getStatus());
    }
    return answer.getTimeStampToken().toCMSSignedData();
  }

  private static TimeStampResponse read(byte[] body) throws IOException {
    try {
      return new TimeStampResponse(body);
    } catch (IOException | TSPException | RuntimeException e) {
      throw new IOException("something else came in its place, such as a proxy's login page");
    }
  }
}
