package jpkg.internal.signing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.security.cert.CertificateEncodingException;
import java.util.Arrays;
import java.util.Base64;
import java.util.Objects;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.fetch.Digests;
import jpkg.internal.format.MachOSigner;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Encoding;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.DLSet;
import org.bouncycastle.asn1.cms.Attribute;
import org.bouncycastle.asn1.cms.AttributeTable;
import org.bouncycastle.asn1.cms.CMSAttributes;
import org.bouncycastle.asn1.nist.NISTObjectIdentifiers;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.cert.jcajce.JcaCertStore;
import org.bouncycastle.cms.CMSAttributeTableGenerator;
import org.bouncycastle.cms.CMSException;
import org.bouncycastle.cms.CMSProcessableByteArray;
import org.bouncycastle.cms.CMSSignedDataGenerator;
import org.bouncycastle.cms.DefaultSignedAttributeTableGenerator;
import org.bouncycastle.cms.jcajce.JcaSignerInfoGeneratorBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.operator.jcajce.JcaDigestCalculatorProviderBuilder;
import org.jspecify.annotations.Nullable;

/** Signs a code directory with the attributes that codesign gives it. */
record AppleCms(DeveloperId id, @Nullable TimestampServer clock) implements MachOSigner {
  private static final ASN1ObjectIdentifier HASHES_AS_PLIST =
      new ASN1ObjectIdentifier("1.2.840.113635.100.9.1");
  private static final ASN1ObjectIdentifier WHOLE_HASHES =
      new ASN1ObjectIdentifier("1.2.840.113635.100.9.2");
  private static final int SHORT_HASH_SIZE = 20;

  /**
   * With Apple's chain and timestamp it takes 9 kB. A fixed size keeps the directory's hash the
   * same.
   */
  @Override
  public int cmsRoom() {
    return 24 << 10;
  }

  @Override
  public byte[] cms(byte[] directory) throws IOException {
    String algorithm = "SHA256with" + (id.key().getAlgorithm().equals("RSA") ? "RSA" : "ECDSA");
    try {
      var signer =
          new JcaSignerInfoGeneratorBuilder(new JcaDigestCalculatorProviderBuilder().build())
              .setSignedAttributeGenerator(
                  signedAttributes(Digests.startSha256().digest(directory)));
      if (clock != null) {
        signer.setUnsignedAttributeGenerator(timestampFrom(clock));
      }
      var generator = new CMSSignedDataGenerator();
      generator.addSignerInfoGenerator(
          signer.build(new JcaContentSignerBuilder(algorithm).build(id.key()), id.chain().get(0)));
      generator.addCertificates(new JcaCertStore(id.chain()));
      return generator
          .generate(new CMSProcessableByteArray(directory), false)
          .getEncoded(ASN1Encoding.DL);
    } catch (OperatorCreationException | CertificateEncodingException | CMSException e) {
      throw new Failure(
          DiagnosticId.SIGNING_FAILED,
          "the key can't sign: " + Causes.of(e),
          "Use an RSA key, as Apple's certificates have.");
    }
  }

  private static CMSAttributeTableGenerator signedAttributes(byte[] hash) {
    String plist =
        """
        <?xml version="1.0" encoding="UTF-8"?>
        <!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
        <plist version="1.0">
        <dict>
        \t<key>cdhashes</key>
        \t<array>
        \t\t<data>
        \t\t%s
        \t\t</data>
        \t</array>
        </dict>
        </plist>
        """
            .formatted(Base64.getEncoder().encodeToString(Arrays.copyOf(hash, SHORT_HASH_SIZE)));
    var whole =
        new DERSequence(
            new ASN1Encodable[] {NISTObjectIdentifiers.id_sha256, new DEROctetString(hash)});
    return parameters ->
        new DefaultSignedAttributeTableGenerator()
            .getAttributes(parameters)
            .remove(CMSAttributes.cmsAlgorithmProtect)
            .add(HASHES_AS_PLIST, new DEROctetString(plist.getBytes(UTF_8)))
            .add(WHOLE_HASHES, whole);
  }

  private static CMSAttributeTableGenerator timestampFrom(TimestampServer clock) {
    return parameters -> {
      byte[] signature =
          (byte[]) Objects.requireNonNull(parameters.get(CMSAttributeTableGenerator.SIGNATURE));
      var token = new DLSet(clock.date(signature).toASN1Structure());
      return new AttributeTable(
          new Attribute(PKCSObjectIdentifiers.id_aa_signatureTimeStampToken, token));
    };
  }
}
