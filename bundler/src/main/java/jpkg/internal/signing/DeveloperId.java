package jpkg.internal.signing;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.format.CertificateNames;
import jpkg.internal.model.Options;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.jspecify.annotations.Nullable;

/**
 * The key and the certificates that macOS executables are signed with.
 *
 * @param chain the key's own first, then each one's issuer
 */
record DeveloperId(PrivateKey key, List<X509Certificate> chain) {
  static final String PASSWORD = "JPKG_MACOS_PASSWORD";

  private static final String APPLICATION_MARK = "1.2.840.113635.100.6.1.13";
  private static final String EXPORT =
      "Export your \"Developer ID Application\" certificate together with its private key, as a .p12 file.";

  /** Refuses a key whose signatures could not be valid. */
  static DeveloperId open(Path file, String password) throws IOException {
    try {
      KeyStore store = load(file, password);
      String alias = chooseKey(store, file);
      var key = (PrivateKey) store.getKey(alias, password.toCharArray());
      List<X509Certificate> known = certificatesIn(store);
      X509Certificate own = SigningChain.of(new SigningKey(key, known, null), EXPORT)[0];
      known.addAll(applesAuthorities());
      var id = new DeveloperId(key, chainOf(own, known));
      if (!id.isForApplications()
          && "Apple Inc.".equals(CertificateNames.part(own.getIssuerX500Principal(), BCStyle.O))) {
        throw refusal(file, "\"" + id.name() + "\" is no Developer ID for applications", EXPORT);
      }
      return id;
    } catch (GeneralSecurityException e) {
      throw refusal(file, "its key can't sign: " + Causes.of(e, List.of(password)), EXPORT);
    }
  }

  String name() {
    return CertificateNames.common(chain.get(0).getSubjectX500Principal());
  }

  @Nullable String team() {
    return CertificateNames.part(chain.get(0).getSubjectX500Principal(), BCStyle.OU);
  }

  /** Whether Apple issued it, and so whether Gatekeeper and the notary will take it. */
  boolean isApples() throws IOException {
    return applesAuthorities().contains(chain.get(chain.size() - 1));
  }

  private boolean isForApplications() {
    return isForApplications(chain.get(0));
  }

  private static boolean isForApplications(@Nullable Certificate certificate) {
    return certificate instanceof X509Certificate x509
        && x509.getExtensionValue(APPLICATION_MARK) != null;
  }

  private static KeyStore load(Path file, String password)
      throws IOException, GeneralSecurityException {
    byte[] bytes = KeyFiles.read(file, Options.MACOS_KEY_STORE);
    // The JDK's reader takes only ASCII, and Bouncy Castle's takes no empty password.
    KeyStore store =
        US_ASCII.newEncoder().canEncode(password)
            ? KeyStore.getInstance("PKCS12")
            : KeyStore.getInstance("PKCS12", new BouncyCastleProvider());
    try {
      store.load(new ByteArrayInputStream(bytes), password.toCharArray());
      return store;
    } catch (IOException | RuntimeException e) {
      if (!String.valueOf(e.getMessage()).contains("password")) {
        throw refusal(file, "this is no PKCS #12 file", EXPORT + " If it is in base64, decode it.");
      }
      throw refusal(
          file,
          password.isEmpty() ? "it needs a password" : "its password is wrong",
          "Set " + PASSWORD + " to the password that it was exported with.");
    }
  }

  /** A keychain's export often holds the key for installers too. */
  private static String chooseKey(KeyStore store, Path file) throws GeneralSecurityException {
    var keys = new ArrayList<String>();
    var forApplications = new ArrayList<String>();
    for (String alias : Collections.list(store.aliases())) {
      if (store.isKeyEntry(alias)) {
        keys.add(alias);
        if (isForApplications(store.getCertificate(alias))) {
          forApplications.add(alias);
        }
      }
    }
    List<String> candidates = forApplications.isEmpty() ? keys : forApplications;
    if (candidates.size() != 1) {
      throw refusal(
          file, "it holds " + (candidates.isEmpty() ? "no private key" : "several keys"), EXPORT);
    }
    return candidates.get(0);
  }

  private static List<X509Certificate> certificatesIn(KeyStore store)
      throws GeneralSecurityException {
    var all = new ArrayList<X509Certificate>();
    for (String alias : Collections.list(store.aliases())) {
      Certificate[] chain = store.getCertificateChain(alias);
      Stream.of(chain != null ? chain : new Certificate[] {store.getCertificate(alias)})
          .filter(Objects::nonNull)
          .forEach(certificate -> all.add((X509Certificate) certificate));
    }
    return all;
  }

  private static List<X509Certificate> chainOf(X509Certificate own, List<X509Certificate> known) {
    var chain = new ArrayList<X509Certificate>();
    for (X509Certificate next = own; next != null && !chain.contains(next); ) {
      X509Certificate issued = next;
      chain.add(issued);
      next = known.stream().filter(issuer -> hasIssued(issuer, issued)).findFirst().orElse(null);
    }
    return chain;
  }

  private static boolean hasIssued(X509Certificate issuer, X509Certificate issued) {
    try {
      issued.verify(issuer.getPublicKey());
      return true;
    } catch (GeneralSecurityException anothers) {
      return false;
    }
  }

  /** A signature must hold its whole chain, and a keychain exports the certificate alone. */
  private static List<X509Certificate> applesAuthorities() throws IOException {
    try (InputStream in = DeveloperId.class.getResourceAsStream("apple-authorities.pem")) {
      return CertificateFactory.getInstance("X.509").generateCertificates(in).stream()
          .map(X509Certificate.class::cast)
          .toList();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Failure refusal(Path file, String cause, String fix) {
    return new Failure(Finding.error(DiagnosticId.SIGNING_FAILED, cause, fix).at(file.toString()));
  }
}
