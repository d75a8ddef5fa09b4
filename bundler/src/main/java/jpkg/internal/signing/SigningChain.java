package jpkg.internal.signing;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.security.GeneralSecurityException;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Comparator;
import java.util.stream.Stream;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;

/** Finds a key's own certificate by a trial signature, since a token or a service shows no key. */
final class SigningChain {
  private static final byte[] TRIAL = "jpkg tries this key".getBytes(US_ASCII);

  private SigningChain() {}

  /**
   * The key's certificates, with its own first. That one is valid now.
   *
   * @param fix what to tell a user whose key has none
   */
  static X509Certificate[] of(SigningKey key, String fix) throws GeneralSecurityException {
    String kind = key.key().getAlgorithm();
    String algorithm = "SHA256with" + (kind.equals("EC") ? "ECDSA" : kind);
    Signature signer =
        key.provider() == null
            ? Signature.getInstance(algorithm)
            : Signature.getInstance(algorithm, key.provider());
    signer.initSign(key.key());
    signer.update(TRIAL);
    byte[] signature = signer.sign();

    X509Certificate own =
        key.certificates().stream()
            .filter(certificate -> verifies(certificate, algorithm, signature))
            .max(Comparator.comparing(X509Certificate::getNotAfter))
            .orElseThrow(
                () ->
                    new Failure(
                        DiagnosticId.SIGNING_FAILED,
                        "the signing key belongs to none of its certificates",
                        fix));
    requireValid(own);
    return Stream.concat(Stream.of(own), key.certificates().stream())
        .distinct()
        .toArray(X509Certificate[]::new);
  }

  private static boolean verifies(X509Certificate certificate, String algorithm, byte[] signature) {
    try {
      Signature verifier = Signature.getInstance(algorithm);
      verifier.initVerify(certificate.getPublicKey());
      verifier.update(TRIAL);
      return verifier.verify(signature);
    } catch (GeneralSecurityException keyOfAnotherKindOrSize) {
      return false;
    }
  }

  private static void requireValid(X509Certificate certificate) {
    Instant start = certificate.getNotBefore().toInstant();
    Instant end = certificate.getNotAfter().toInstant();
    Instant now = Instant.now();
    if (now.isBefore(start) || now.isAfter(end)) {
      throw new Failure(
          DiagnosticId.SIGNING_FAILED,
          "the certificate of "
              + Causes.oneLine(certificate.getSubjectX500Principal().getName())
              + (now.isAfter(end) ? " expired at " + end : " is not valid before " + start),
          "Sign with a current certificate, and check this machine's clock.");
    }
  }
}
