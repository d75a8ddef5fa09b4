package jpkg.internal.walker.node.own;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Locale;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.walker.node.common.FileKinds;

/** Recognises the files that hold credentials. */
final class Secrets {
  private static final int SMALLEST_KEY = 100;
  private static final int LARGEST_KEY_FILE = 32 << 10;

  private Secrets() {}

  static boolean includes(DiskEntry entry) {
    return byName(entry.name())
        || (entry.name().equals("credentials") && entry.folder().name().equals(".aws"))
        || (entry.isFile() && entry.size() <= LARGEST_KEY_FILE && byContents(entry));
  }

  static boolean byName(String fileName) {
    String name = fileName.toLowerCase(Locale.ROOT);
    if (name.startsWith(".env")) {
      return !name.matches(".*[._-](example|sample|template|tpl|dist|defaults|schema)([._-].*)?");
    }
    return switch (name) {
      case ".npmrc",
          ".netrc",
          ".git-credentials",
          ".pgpass",
          "id_rsa",
          "id_dsa",
          "id_ecdsa",
          "id_ed25519" ->
          true;
      default ->
          switch (FileKinds.extension(name)) {
            case "p12", "pfx", "ppk", "jks" -> true;
            default -> false;
          };
    };
  }

  /** A .pem file may as well hold a certificate, and a key can have any name. */
  private static boolean byContents(DiskEntry file) {
    if (file.name().equals(".yarnrc.yml")) {
      return textOf(file).matches("(?s).*npmAuth(Token|Ident): *[\"']?[^$\"'\\s].*");
    }
    boolean fitsAKey = file.size() >= SMALLEST_KEY;
    return switch (FileKinds.extension(file.name().toLowerCase(Locale.ROOT))) {
      case "pem", "key", "der", "p8", "pk8", "asc", "priv", "private" -> {
        String text = textOf(file);
        yield holdsPemKey(text) || isDerKey(text);
      }
      case "", "json", "txt", "crt", "bak", "old" -> fitsAKey && holdsPemKey(textOf(file));
      // The commonest kinds are not worth opening.
      case "js", "cjs", "mjs", "ts", "map", "md", "html", "css", "svg", "png", "jpg" -> false;
      // Documents may quote a key.
      default -> fitsAKey && textOf(file).startsWith("-----BEGIN ") && holdsPemKey(textOf(file));
    };
  }

  private static boolean holdsPemKey(String text) {
    return text.contains("PRIVATE KEY")
        && text.matches("(?s).*-----BEGIN [A-Z0-9 ]*PRIVATE KEY( BLOCK)?-----.*");
  }

  /** A sequence that opens with version 0 or 1, as no certificate or public key does. */
  private static boolean isDerKey(String bytes) {
    return bytes.matches("(?s)\\x30([\\x00-\\x7f]|\\x81.|\\x82..)\\x02\\x01[\\x00\\x01].+");
  }

  private static String textOf(DiskEntry file) {
    return new String(file.head((int) file.size()), ISO_8859_1);
  }
}
