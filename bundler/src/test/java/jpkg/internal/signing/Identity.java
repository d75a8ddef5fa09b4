package jpkg.internal.signing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.cert.CertIOException;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** A key and its certificate, from the tests' own authority. */
record Identity(KeyPair keys, X509Certificate certificate) {
  private static final KeyPair ROOT_KEYS = newKeys("RSA");

  static final Identity ROOT = issue("root", ROOT_KEYS, KeyPurposeId.anyExtendedKeyUsage, -1);
  static final Identity CLOCK = issue("clock", newKeys("RSA"), KeyPurposeId.id_kp_timeStamping, -1);

  /** It is valid for three days, as Trusted Signing's are. */
  static Identity publisher(String algorithm, int firstDay) {
    return issue("publisher", newKeys(algorithm), KeyPurposeId.id_kp_codeSigning, firstDay);
  }

  private static Identity issue(String name, KeyPair keys, KeyPurposeId purpose, int firstDay) {
    Instant start = Instant.now().plus(Duration.ofDays(firstDay));
    try {
      var certificate =
          new JcaX509v3CertificateBuilder(
                  new X500Name("CN=root"),
                  new BigInteger(1, name.getBytes(UTF_8)),
                  Date.from(start),
                  Date.from(start.plus(Duration.ofDays(3))),
                  new X500Name("CN=" + name),
                  keys.getPublic())
              .addExtension(Extension.extendedKeyUsage, true, new ExtendedKeyUsage(purpose))
              .build(new JcaContentSignerBuilder("SHA256withRSA").build(ROOT_KEYS.getPrivate()));
      return new Identity(keys, new JcaX509CertificateConverter().getCertificate(certificate));
    } catch (GeneralSecurityException | CertIOException | OperatorCreationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static KeyPair newKeys(String algorithm) {
    try {
      return KeyPairGenerator.getInstance(algorithm).generateKeyPair();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
