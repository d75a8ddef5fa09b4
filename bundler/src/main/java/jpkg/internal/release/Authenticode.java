package jpkg.internal.release;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Collections;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeSet;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Options;
import net.jsign.AuthenticodeSigner;
import net.jsign.KeyStoreBuilder;
import net.jsign.pe.PEFile;
import net.jsign.timestamp.TimestampingMode;
import org.jspecify.annotations.Nullable;

/** Has jsign sign Windows executables. */
public final class Authenticode {
  private static final String PASSWORD = "JPKG_SIGN_PASSWORD";
  private static final String KEY_PASSWORD = "JPKG_SIGN_KEY_PASSWORD";
  private static final int TIMESTAMP_TRIES = 3;
  private static final int SECONDS_BETWEEN_TRIES = 2;

  private final AuthenticodeSigner signer;
  private final @Nullable String timestampUrl;

  /** Opens the key at once, so that a wrong password costs no build. */
  public Authenticode(BuildRequest request, String programName) {
    String url = request.get(Options.TIMESTAMP_URL);
    timestampUrl = url == null ? null : Downloads.webAddress("--timestamp-url", url);
    try {
      signer = open(request);
    } catch (GeneralSecurityException | IOException | RuntimeException e) {
      throw failure(
          "the signing key can't be opened",
          e,
          "Check the --sign flags, and that " + PASSWORD + " holds the store's password.");
    }
    // Unless it is told not to, jsign asks a timestamp server of its own choice.
    signer.withProgramName(programName).withTimestamping(timestampUrl != null);
    if (timestampUrl != null) {
      signer
          .withTimestampingMode(TimestampingMode.RFC3161)
          .withTimestampingAuthority(timestampUrl)
          .withTimestampingRetries(TIMESTAMP_TRIES)
          .withTimestampingRetryWait(SECONDS_BETWEEN_TRIES);
    }
  }

  private static AuthenticodeSigner open(BuildRequest request)
      throws GeneralSecurityException, IOException {
    String password = request.environment().get(PASSWORD);
    var builder =
        new KeyStoreBuilder().storepass(password).storetype(request.get(Options.STORE_TYPE));
    String store = request.get(Options.KEY_STORE);
    if (store != null) {
      if (!request.has(Options.STORE_TYPE) && !new File(store).isFile()) {
        throw new IOException("there is no file " + store);
      }
      builder.keystore(store);
    }
    Path certificate = request.get(Options.CERTIFICATE);
    if (certificate != null) {
      builder.certfile(certificate.toFile());
    }
    KeyStore keys = builder.build();
    String named = request.get(Options.KEY_ALIAS);
    String alias = named != null ? named : onlyAlias(keys);
    String keyPassword = request.environment().getOrDefault(KEY_PASSWORD, password);
    if (certificate == null) {
      return new AuthenticodeSigner(keys, alias, keyPassword);
    }
    try (var in = Files.newInputStream(certificate)) {
      var chain = CertificateFactory.getInstance("X.509").generateCertificates(in);
      var key = keys.getKey(alias, keyPassword == null ? null : keyPassword.toCharArray());
      return new AuthenticodeSigner(chain.toArray(new Certificate[0]), (PrivateKey) key)
          .withSignatureProvider(builder.provider());
    }
  }

  private static String onlyAlias(KeyStore keys) throws GeneralSecurityException {
    var aliases = new TreeSet<String>();
    for (String alias : Collections.list(keys.aliases())) {
      if (!keys.isCertificateEntry(alias)) {
        aliases.add(alias);
      }
    }
    if (aliases.size() != 1) {
      throw new GeneralSecurityException("--sign-alias must choose among its keys " + aliases);
    }
    return aliases.first();
  }

  /** Signs in place. A token serves one caller at a time. */
  public synchronized void sign(Path executable) {
    try (var file = new PEFile(executable.toFile())) {
      signer.sign(file);
    } catch (Exception e) {
      throw failure(
          executable.getFileName() + " could not be signed",
          e,
          timestampUrl == null
              ? "Check that the certificate belongs to the key."
              : "Check that "
                  + timestampUrl
                  + " answers, and that the certificate belongs to the key.");
    }
  }

  private static Failure failure(String what, Exception e, String fix) {
    var why = new StringJoiner(": ").add(what);
    for (Throwable cause = e; cause != null; cause = cause.getCause()) {
      String message = Texts.oneLine(Objects.toString(cause.getMessage(), ""));
      if (!why.toString().contains(message)) {
        why.add(message);
      }
    }
    return new Failure(DiagnosticId.SIGNING_FAILED, why.toString(), fix);
  }
}
