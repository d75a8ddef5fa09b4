package jpkg.internal.signing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.interfaces.ECPrivateKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.Options;

/** An App Store Connect API key, which vouches for each request to the notary. */
final class NotaryKey {
  private static final Pattern PEM = Pattern.compile("-----BEGIN PRIVATE KEY-----([^-]+)-----END");

  /** Apple refuses a token that lives for more than 20 minutes. */
  private static final Duration LIFE = Duration.ofMinutes(10);

  private final PrivateKey key;
  private final String id;
  private final String issuer;

  NotaryKey(Path file, String id, String issuer) throws IOException {
    this.key = read(file);
    this.id = id.strip();
    this.issuer = issuer.strip();
  }

  private static PrivateKey read(Path file) throws IOException {
    Matcher pem = PEM.matcher(new String(KeyFiles.read(file, Options.NOTARY_KEY), UTF_8));
    try {
      byte[] encoded = Base64.getMimeDecoder().decode(pem.find() ? pem.group(1) : "");
      if (KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(encoded))
              instanceof ECPrivateKey key
          && key.getParams().getOrder().bitLength() == 256) {
        return key;
      }
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      // The message below serves, and can't quote the key.
    }
    throw new Failure(
        Finding.error(
                DiagnosticId.NOTARIZATION_FAILED,
                "this is no App Store Connect API key",
                "Give " + Options.NOTARY_KEY + " the file AuthKey_….p8, as Apple gave it to you.")
            .at(file.toString()));
  }

  String issuer() {
    return issuer;
  }

  /** A JWT. Each request gets a new one, so none expires during a wait. */
  String newToken() {
    long now = Instant.now().getEpochSecond();
    String signed =
        encode(Map.of("alg", "ES256", "kid", id, "typ", "JWT"))
            + "."
            + encode(
                Map.of(
                    "iss",
                    issuer,
                    "iat",
                    now,
                    "exp",
                    now + LIFE.toSeconds(),
                    "aud",
                    "appstoreconnect-v1"));
    try {
      Signature signer = Signature.getInstance("SHA256withECDSAinP1363Format");
      signer.initSign(key);
      signer.update(signed.getBytes(UTF_8));
      return signed + "." + encode(signer.sign());
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String encode(Map<String, ?> fields) {
    return encode(new Gson().toJson(fields).getBytes(UTF_8));
  }

  private static String encode(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }
}
