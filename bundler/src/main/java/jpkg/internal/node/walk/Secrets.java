package jpkg.internal.node.walk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Locale;
import jpkg.internal.node.resolve.DiskEntry;

/** Recognises the files that hold credentials. */
final class Secrets {
  private static final int SMALLEST_KEY = 100;
  private static final int LARGEST_KEY_FILE = 32 << 10;

  private Secrets() {}

  static boolean byName(String fileName) {
    String name = fileName.toLowerCase(Locale.ROOT);
    if (name.startsWith(".env")) {
      return !name.matches(".*[._-](example|sample|template|tpl|dist|defaults|schema)([._-].*)?");
    }
    return switch (name) {
      case ".npmrc", ".netrc", ".git-credentials", "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519" ->
          true;
      default ->
          switch (Sources.extension(name)) {
            case "p12", "pfx", "ppk", "jks" -> true;
            default -> false;
          };
    };
  }

  /** A .pem file may as well hold a certificate, so only its contents tell. */
  static boolean isPrivateKey(DiskEntry file) {
    String extension = Sources.extension(file.name().toLowerCase(Locale.ROOT));
    boolean likely =
        switch (extension) {
          case "pem", "key", "p8", "pk8", "asc", "priv", "private" -> true;
          case "", "json", "txt", "crt", "bak", "old" -> file.size() >= SMALLEST_KEY;
          default -> false;
        };
    if (!likely || !file.isFile() || file.size() > LARGEST_KEY_FILE) {
      return false;
    }
    String text = new String(file.head((int) file.size()), ISO_8859_1);
    return text.contains("PRIVATE KEY")
        && text.matches("(?s).*-----BEGIN [A-Z0-9 ]*PRIVATE KEY( BLOCK)?-----.*");
  }
}
