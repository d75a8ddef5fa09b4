package jpkg.internal.release;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Optional;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Fetching;
import jpkg.internal.model.Options;
import net.jsign.AuthenticodeSigner;
import net.jsign.pe.PEFile;
import org.jspecify.annotations.Nullable;

/** Has jsign sign Windows executables. */
public final class Authenticode {
  private final List<String> secrets;
  private final @Nullable URI timestampUrl;
  private final AuthenticodeSigner signer;

  /** Tries the key and the timestamp server at once, so that a fault in either costs no build. */
  public Authenticode(BuildRequest request, String programName) {
    secrets = SigningKey.secrets(request);
    timestampUrl = TimestampServer.choose(request);
    signer = open(request).withProgramName(programName).withTimestamping(timestampUrl != null);
    if (timestampUrl != null) {
      var server = new TimestampServer(timestampUrl, Fetching.settings(request));
      if (!request.isOn(Options.DRY_RUN)) {
        server.check();
      }
      signer.withTimestamper(server);
    }
  }

  private AuthenticodeSigner open(BuildRequest request) {
    try {
      SigningKey key = SigningKey.open(request);
      return new AuthenticodeSigner(SigningChain.of(key), key.key())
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

  /** What the user should know of the signatures to come. */
  public Optional<Finding> note() {
    return timestampUrl != null
        ? Optional.empty()
        : Optional.of(
            Finding.note(
                DiagnosticId.NO_TIMESTAMP,
                "the signature has no timestamp, so it ends when the certificate does",
                "Drop --timestamp-url none."));
  }

  /** Signs in place. A token serves one caller at a time. */
  public synchronized void sign(Path executable) {
    try (var file = new PEFile(executable.toFile())) {
      signer.sign(file);
    } catch (Exception e) {
      throw failure(
          executable.getFileName() + " could not be signed",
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
