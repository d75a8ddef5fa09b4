package jpkg.internal.inspect;

import java.io.IOException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import jpkg.internal.format.CertificateNames;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.cms.Attribute;
import org.bouncycastle.asn1.cms.AttributeTable;
import org.bouncycastle.asn1.cms.ContentInfo;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cms.CMSException;
import org.bouncycastle.cms.CMSSignedData;
import org.bouncycastle.cms.SignerInformation;
import org.bouncycastle.cms.jcajce.JcaSimpleSignerInfoVerifierBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.tsp.TSPException;
import org.bouncycastle.tsp.TimeStampToken;
import org.jspecify.annotations.Nullable;

/**
 * Who has signed, by the certificate's own account. Whether to trust its issuer is for the platform
 * to say.
 *
 * @param verifies whether the certificate's key did sign this content
 */
record Signer(String name, String issuer, @Nullable Instant timestamp, boolean verifies) {
  /** {@code timestampId} names the attribute in which this kind of signature has its timestamp. */
  static Signer of(CMSSignedData signed, ASN1ObjectIdentifier timestampId) throws IOException {
    SignerInformation signer = signed.getSignerInfos().iterator().next();
    X509CertificateHolder own =
        signed.getCertificates().getMatches(null).stream()
            .filter(signer.getSID()::match)
            .findFirst()
            .orElseThrow();
    try {
      X509Certificate certificate = new JcaX509CertificateConverter().getCertificate(own);
      return new Signer(
          CertificateNames.common(certificate.getSubjectX500Principal()),
          CertificateNames.common(certificate.getIssuerX500Principal()),
          timestamp(signer, timestampId),
          verifies(signer, certificate));
    } catch (CertificateException | TSPException e) {
      throw new IOException(e);
    }
  }

  private static @Nullable Instant timestamp(SignerInformation signer, ASN1ObjectIdentifier id)
      throws IOException, TSPException {
    AttributeTable unsigned = signer.getUnsignedAttributes();
    Attribute token = unsigned == null ? null : unsigned.get(id);
    return token == null
        ? null
        : new TimeStampToken(ContentInfo.getInstance(token.getAttributeValues()[0]))
            .getTimeStampInfo()
            .getGenTime()
            .toInstant();
  }

  private static boolean verifies(SignerInformation signer, X509Certificate certificate) {
    try {
      return signer.verify(
          new JcaSimpleSignerInfoVerifierBuilder().build(certificate.getPublicKey()));
    } catch (CMSException | OperatorCreationException e) {
      return false;
    }
  }
}
