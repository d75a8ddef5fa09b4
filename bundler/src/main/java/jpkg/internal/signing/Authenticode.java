package jpkg.internal.signing;

import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Options;
import jpkg.internal.model.Reporter;
import net.jsign.AuthenticodeSigner;
import net.jsign.DigestAlgorithm;
import net.jsign.pe.PEFile;
import net.jsign.timestamp.RFC3161Timestamper;
import org.bouncycastle.cms.CMSSignedData;
import org.jspecify.annotations.Nullable;

/** Has jsign sign Windows executables. */
final class Authenticode {
  // jsign's own choices.
  private static final String MICROSOFT = "http://timestamp.acs.microsoft.com/";
  private static final String SECTIGO = "http://timestamp.sectigo.com";

  private final List<String> secrets;
  private final AuthenticodeSigner signer;

  /** Tries the key and the timestamp server at once, so that a fault in either costs no build. */
  Authenticode(BuildRequest request, String programName, Reporter reporter) {
    secrets = SigningKey.secrets(request);
    TimestampServer clock = timestampServer(request, reporter);
    signer = open(request).withProgramName(programName).withTimestamping(clock != null);
    if (clock != null) {
      if (!request.isOn(Options.DRY_RUN)) {
        clock.check();
      }
      signer.withTimestamper(
          new RFC3161Timestamper() {
            @Override
            protected CMSSignedData timestamp(DigestAlgorithm sha256, byte[] signature) {
              return clock.date(signature);
            }
          });
    }
  }

  static @Nullable TimestampServer timestampServer(BuildRequest request, Reporter reporter) {
    boolean isMicrosofts = request.get(Options.STORE_TYPE, "").equalsIgnoreCase("TRUSTEDSIGNING");
    return TimestampServer.choose(
        request, Options.TIMESTAMP_URL, isMicrosofts ? MICROSOFT : SECTIGO, reporter);
  }

  private AuthenticodeSigner open(BuildRequest request) {
    try {
      SigningKey key = SigningKey.open(request);
      return new AuthenticodeSigner(
              SigningChain.of(key, "Check --sign-alias and --sign-certificate."), key.key())
          .withSignatureProvider(key.provider());
    } catch (GeneralSecurityException | IOException | RuntimeException e) {
      throw failure(
          "the signing key can't be opened",
          e,
          "Check the --sign flags, and that "
              + SigningKey.PASSWORD
              + " holds the store's password.");
    }
  }

  /** Signs in place. A token serves one caller at a time. */
  synchronized void sign(String name, Path executable) {
    try (var file = new PEFile(executable.toFile())) {
      signer.sign(file);
    } catch (Exception e) {
      throw failure(
          name + " could not be signed",
          e,
          "Check that the token or the service still answers, and try again.");
    }
  }

  private Failure failure(String what, Exception e, String fix) {
    return e instanceof Failure explained
        ? explained
        : new Failure(DiagnosticId.SIGNING_FAILED, what + ": " + Causes.of(e, secrets), fix);
  }
}
