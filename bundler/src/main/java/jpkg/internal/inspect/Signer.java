package jpkg.internal.inspect;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.PublicKey;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Arrays;
import jpkg.internal.format.CertificateNames;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.cms.Attribute;
import org.bouncycastle.asn1.cms.AttributeTable;
import org.bouncycastle.asn1.cms.ContentInfo;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cms.CMSException;
import org.bouncycastle.cms.CMSSignedData;
import org.bouncycastle.cms.SignerId;
import org.bouncycastle.cms.SignerInformation;
import org.bouncycastle.cms.jcajce.JcaSimpleSignerInfoVerifierBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.tsp.TSPException;
import org.bouncycastle.tsp.TimeStampToken;
import org.bouncycastle.tsp.TimeStampTokenInfo;
import org.jspecify.annotations.Nullable;

/**
 * Who has signed, by the certificate's own account. Whether to trust its issuer is for the platform
 * to say.
 *
 * @param verifies whether the certificate's key did sign this content, and any timestamp is for
 *     that signature
 */
record Signer(String name, String issuer, @Nullable Instant timestamp, boolean verifies) {
  /** {@code timestampId} names the attribute in which this kind of signature has its timestamp. */
  static Signer of(CMSSignedData signed, ASN1ObjectIdentifier timestampId) throws IOException {
    SignerInformation signer = signed.getSignerInfos().iterator().next();
    try {
      X509Certificate certificate =
          new JcaX509CertificateConverter().getCertificate(signersCertificate(signed));
      TimeStampToken token = timestamp(signer, timestampId);
      return new Signer(
          CertificateNames.common(certificate.getSubjectX500Principal()),
          CertificateNames.common(certificate.getIssuerX500Principal()),
          token == null ? null : token.getTimeStampInfo().getGenTime().toInstant(),
          verifies(signed) && (token == null || dates(token, signer.getSignature())));
    } catch (GeneralSecurityException | TSPException e) {
      throw new IOException(e);
    }
  }

  private static @Nullable TimeStampToken timestamp(
      SignerInformation signer, ASN1ObjectIdentifier id) throws IOException, TSPException {
    AttributeTable unsigned = signer.getUnsignedAttributes();
    Attribute token = unsigned == null ? null : unsigned.get(id);
    return token == null
        ? null
        : new TimeStampToken(ContentInfo.getInstance(token.getAttributeValues()[0]));
  }

  private static boolean dates(TimeStampToken token, byte[] signature)
      throws GeneralSecurityException {
    TimeStampTokenInfo info = token.getTimeStampInfo();
    byte[] hash =
        MessageDigest.getInstance(info.getMessageImprintAlgOID().getId()).digest(signature);
    return Arrays.equals(hash, info.getMessageImprintDigest()) && verifies(token.toCMSSignedData());
  }

  private static boolean verifies(CMSSignedData signed) throws CertificateException {
    PublicKey key =
        new JcaX509CertificateConverter().getCertificate(signersCertificate(signed)).getPublicKey();
    try {
      return signed
          .getSignerInfos()
          .iterator()
          .next()
          .verify(new JcaSimpleSignerInfoVerifierBuilder().build(key));
    } catch (CMSException | OperatorCreationException e) {
      return false;
    }
  }

  private static X509CertificateHolder signersCertificate(CMSSignedData signed) {
    SignerId id = signed.getSignerInfos().iterator().next().getSID();
    return signed.getCertificates().getMatches(null).stream()
        .filter(id::match)
        .findFirst()
        .orElseThrow();
  }
}
