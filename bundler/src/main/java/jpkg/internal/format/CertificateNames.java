package jpkg.internal.format;

import java.util.Objects;
import java.util.stream.Stream;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.jspecify.annotations.Nullable;

/** The parts of a certificate's subject or issuer. */
public final class CertificateNames {
  private CertificateNames() {}

  /** What people call it. */
  public static String common(X500Principal name) {
    return Objects.requireNonNullElse(part(name, BCStyle.CN), name.getName());
  }

  public static @Nullable String part(X500Principal name, ASN1ObjectIdentifier type) {
    return Stream.of(X500Name.getInstance(name.getEncoded()).getRDNs(type))
        .map(part -> part.getFirst().getValue().toString())
        .findFirst()
        .orElse(null);
  }
}
