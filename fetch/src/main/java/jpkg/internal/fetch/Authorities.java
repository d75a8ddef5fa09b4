package jpkg.internal.fetch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import jpkg.internal.diagnostics.DiagnosticId;
import org.jspecify.annotations.Nullable;

/** Whom downloads trust: Java's authorities, and those that the user has named for other tools. */
final class Authorities {
  private static final Pattern PEM =
      Pattern.compile("-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----");

  private Authorities() {}

  static SSLContext context(FetchSettings settings, FetchListener listener) {
    var files = new LinkedHashMap<String, @Nullable String>();
    for (String name : List.of("NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "CURL_CA_BUNDLE")) {
      files.put(name, settings.variable(name));
    }
    files.put("npm's cafile", new NpmConfig(settings).get("cafile"));
    var named = new ArrayList<Certificate>();
    files.forEach(
        (setting, file) -> {
          try {
            if (file != null) {
              named.addAll(read(pathOf(file, settings)));
            }
          } catch (IOException e) {
            // Node, too, warns and goes on: the host may not need it.
            listener.warning(
                DiagnosticId.UNREADABLE_CERTIFICATES,
                setting + " names " + file + ", which is ignored: " + ErrorText.describe(e),
                "Name a file of certificates in PEM form.");
          }
        });
    try {
      return named.isEmpty() ? SSLContext.getDefault() : trusting(named);
    } catch (GeneralSecurityException | IOException e) {
      throw new IllegalStateException("this Java can't set up TLS", e);
    }
  }

  private static Path pathOf(String file, FetchSettings settings) {
    return file.startsWith("~/")
        ? settings.home().resolve(file.substring(2))
        : settings.project().resolve(file);
  }

  private static List<Certificate> read(Path file) throws IOException {
    var certificates = new ArrayList<Certificate>();
    String complaint = "it holds no certificate";
    for (Matcher block = PEM.matcher(Files.readString(file, ISO_8859_1)); block.find(); ) {
      try {
        var bytes = new ByteArrayInputStream(block.group().getBytes(ISO_8859_1));
        certificates.add(CertificateFactory.getInstance("X.509").generateCertificate(bytes));
      } catch (CertificateException e) {
        // A system's bundle may hold one that Java can't read, among hundreds that it can.
        complaint = String.valueOf(e.getMessage());
      }
    }
    if (certificates.isEmpty()) {
      throw new IOException(complaint);
    }
    return certificates;
  }

  private static SSLContext trusting(List<Certificate> named)
      throws GeneralSecurityException, IOException {
    var managers = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    managers.init((KeyStore) null);
    var all = new ArrayList<>(named);
    all.addAll(List.of(((X509TrustManager) managers.getTrustManagers()[0]).getAcceptedIssuers()));
    var store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    for (int i = 0; i < all.size(); i++) {
      store.setCertificateEntry(Integer.toString(i), all.get(i));
    }
    managers.init(store);
    var context = SSLContext.getInstance("TLS");
    context.init(null, managers.getTrustManagers(), null);
    return context;
  }
}
