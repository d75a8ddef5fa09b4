package jpkg.internal.signing;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Provider;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Options;
import net.jsign.KeyStoreBuilder;
import org.jspecify.annotations.Nullable;

/**
 * A key in a file, a token or a service.
 *
 * @param certificates in the store's order, which may be any
 * @param provider what signs with a key that can't leave its store
 */
record SigningKey(PrivateKey key, List<X509Certificate> certificates, @Nullable Provider provider) {
  static final String PASSWORD = "JPKG_SIGN_PASSWORD";
  private static final String KEY_PASSWORD = "JPKG_SIGN_KEY_PASSWORD";

  /** Every YubiKey has this key, which signs no code. */
  private static final String ATTESTATION = "X.509 Certificate for PIV Attestation";

  static SigningKey open(BuildRequest request) throws GeneralSecurityException, IOException {
    String password = request.environment().get(PASSWORD);
    String keyPassword = request.environment().getOrDefault(KEY_PASSWORD, password);
    var builder =
        new KeyStoreBuilder()
            .storepass(password)
            .keypass(request.environment().get(KEY_PASSWORD))
            .storetype(request.get(Options.STORE_TYPE));
    String store = request.get(Options.KEY_STORE);
    if (store != null) {
      if (!request.has(Options.STORE_TYPE) && !new File(store).isFile()) {
        throw new IOException("there is no file " + store);
      }
      builder.keystore(store);
    }
    Path chainFile = request.get(Options.CERTIFICATE);
    if (chainFile != null) {
      builder.certfile(chainFile.toFile());
    }
    KeyStore keys = builder.build();
    String named = request.get(Options.KEY_ALIAS);
    String alias = named != null ? named : onlyAlias(keys);
    if (!(keys.getKey(alias, keyPassword == null ? null : keyPassword.toCharArray())
        instanceof PrivateKey key)) {
      throw new GeneralSecurityException("the store has no key called " + alias);
    }
    Certificate[] chain = chainFile == null ? keys.getCertificateChain(alias) : read(chainFile);
    if (chain == null || chain.length == 0) {
      throw new GeneralSecurityException("--sign-certificate must give its certificate");
    }
    return new SigningKey(
        key, Stream.of(chain).map(X509Certificate.class::cast).toList(), builder.provider());
  }

  /** The passwords, and the parts that some services' have, the longest first. */
  static List<String> secrets(BuildRequest request) {
    return Stream.of(PASSWORD, KEY_PASSWORD)
        .map(name -> request.environment().getOrDefault(name, ""))
        .flatMap(password -> Stream.of(password.split("[|\\r\\n]|^(file|env):")))
        .filter(part -> !part.isBlank())
        .sorted(Comparator.comparing(String::length).reversed())
        .toList();
  }

  private static String onlyAlias(KeyStore keys) throws GeneralSecurityException {
    var aliases = new TreeSet<String>();
    for (String alias : Collections.list(keys.aliases())) {
      if (keys.isKeyEntry(alias) && !alias.equals(ATTESTATION)) {
        aliases.add(alias);
      }
    }
    if (aliases.size() != 1) {
      throw new GeneralSecurityException(
          aliases.isEmpty()
              ? "the store lists no key, so --sign-alias must name one"
              : "--sign-alias must choose among its keys " + aliases);
    }
    return aliases.first();
  }

  private static Certificate[] read(Path file) throws GeneralSecurityException, IOException {
    if (!Files.isRegularFile(file)) {
      throw new IOException("there is no file " + file);
    }
    try (var in = Files.newInputStream(file)) {
      var chain = CertificateFactory.getInstance("X.509").generateCertificates(in);
      return chain.toArray(new Certificate[0]);
    }
  }
}
