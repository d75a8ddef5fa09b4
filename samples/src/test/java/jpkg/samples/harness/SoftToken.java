package jpkg.samples.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** SoftHSM with one key for signing code, which also passes for a YubiKey. */
public record SoftToken(Path folder) {
  private static final String PIN = "246810";
  private static final Path LIBRARY = Path.of("/usr/lib/softhsm/libsofthsm2.so");

  /**
   * jsign logs out before each signature. A YubiKey's handles outlast that, but here only public
   * ones.
   */
  private static final String CONFIGURATION =
      """
      name = soft
      library = %s
      slotListIndex = 0
      attributes(*, CKO_PRIVATE_KEY, *) = { CKA_TOKEN = true CKA_SENSITIVE = true CKA_PRIVATE = false }
      """;

  public static SoftToken in(Path folder) throws IOException {
    for (String system : List.of("/usr/lib64", "/usr/lib/x86_64-linux-gnu")) {
      assertThat(Path.of(system, "libykcs11.so"))
          .as("Yubico's library, through which jsign would try our PIN on a real key")
          .doesNotExist();
    }
    var token = new SoftToken(folder);
    Path slots = Files.createDirectories(folder.resolve("slots"));
    Files.writeString(folder.resolve("softhsm.conf"), "directories.tokendir = " + slots + "\n");
    Files.writeString(token.configuration(), CONFIGURATION.formatted(LIBRARY));
    Files.createSymbolicLink(folder.resolve("libykcs11.so"), LIBRARY);
    Command.of("softhsm2-util", "--init-token", "--free", "--label", "soft")
        .args("--pin", PIN, "--so-pin", PIN)
        .env(token.environment())
        .run()
        .succeeded();
    token.keytool("-genkeypair", "-keyalg", "RSA", "-dname", "CN=code", "-ext", "eku=codeSigning");
    token.keytool("-exportcert", "-rfc", "-file", token.certificate());
    return token;
  }

  /** What {@code --sign-keystore} takes for the type PKCS11. */
  public Path configuration() {
    return folder.resolve("pkcs11.cfg");
  }

  public Path certificate() {
    return folder.resolve("code.pem");
  }

  /** With these, jpkg finds the token and knows its PIN. */
  public Map<String, String> environment() {
    return Map.of(
        "SOFTHSM2_CONF", folder.resolve("softhsm.conf").toString(),
        "LD_LIBRARY_PATH", folder.toString(),
        "JPKG_SIGN_PASSWORD", PIN);
  }

  private void keytool(Object... args) throws IOException {
    Command.of(Path.of(System.getProperty("java.home"), "bin", "keytool"), args, "-alias", "code")
        .args("-keystore", "NONE", "-storetype", "PKCS11", "-storepass", PIN)
        .args("-addprovider", "SunPKCS11", "-providerarg", configuration())
        .args("-providername", "SunPKCS11-soft")
        .env(environment())
        .run()
        .succeeded();
  }
}
