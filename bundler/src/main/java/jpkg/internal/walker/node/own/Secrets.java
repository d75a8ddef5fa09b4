package jpkg.internal.walker.node.own;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;

import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.scan.PrivateKeys;
import jpkg.internal.walker.node.common.FileKinds;

/** Recognises the files that hold credentials. */
public final class Secrets {
  private static final int SMALLEST_SECRET = 16;
  private static final int LONGEST_HEAD = 256 << 10;
  private static final int LONGEST_CREDENTIALS = 32 << 10;
  private static final int SHORTEST_HEAD = 512;

  /** A tool's file of credentials: a word that it always has, and the form of a real secret. */
  private record Credentials(String word, String pattern) {
    boolean areIn(String text) {
      return text.contains(word) && Pattern.compile(pattern).matcher(text).find();
    }
  }

  private static final String VALUE = "[\"']?(?!(?i:your|xxx|example|changeme))[\\w+/=.-]{16,}";

  private static final List<Credentials> CREDENTIALS =
      List.of(
          new Credentials(
              "contexts",
              "(?s)\\A(?=.*clusters\"?:).*(client-key-data|token|password)\"?: *" + VALUE),
          new Credentials("\"auths\"", "\"(auth|identitytoken)\": *\"[\\w+/=.-]{8,}\""),
          new Credentials("\"terraform_version\"", "\"lineage\": *\""),
          new Credentials(
              "aws_secret_access_key", "(?m)^aws_secret_access_key *= *(?!\\S*EXAMPLE)" + VALUE),
          new Credentials(":_auth", "(?m)^//\\S+:_auth(Token)? *= *" + VALUE),
          new Credentials("npmAuth", "(?m)^ *npmAuth(Token|Ident): *[\"']?[^$<\"'\\s]"),
          new Credentials("\"authorized_user\"", "\"refresh_token\": *" + VALUE),
          new Credentials("\"kty\"", "\"d\": *\"[\\w-]{43,}\""),
          new Credentials("AGE-SECRET-KEY-1", "AGE-SECRET-KEY-1[A-Z0-9]{58}"),
          new Credentials("PuTTY-User-Key-File-", "(?m)^Private-Lines: \\d"));

  /** "-----BEGIN " in Base64, as Kubernetes stores keys and certificates. */
  private static final String ENCODED_PEM = "LS0tLS1CRUdJTi";

  private Secrets() {}

  public static boolean includes(DiskEntry entry) {
    return byName(entry.name())
        || byPlace(entry.folder().name() + "/" + entry.name())
        || (entry.isFile() && entry.size() >= SMALLEST_SECRET && byContents(entry));
  }

  static boolean byName(String fileName) {
    String name = fileName.toLowerCase(Locale.ROOT);
    if (name.startsWith(".env") || name.endsWith(".env") || name.startsWith(".dev.vars")) {
      return !name.matches(
          "(.*[._-])?(example|sample|template|tpl|dist|defaults?|schema)([._-].*)?");
    }
    return switch (name) {
      case ".npmrc",
          ".netrc",
          "_netrc",
          ".git-credentials",
          ".pgpass",
          ".pypirc",
          ".s3cfg",
          ".vault-token",
          "id_rsa",
          "id_dsa",
          "id_ecdsa",
          "id_ed25519" ->
          true;
      default ->
          switch (FileKinds.extension(name)) {
            case "p12", "pfx", "ppk", "jks", "tfstate" -> true;
            default -> name.endsWith(".tfstate.backup");
          };
    };
  }

  private static boolean byPlace(String path) {
    return path.equals(".aws/credentials")
        || path.equals(".kube/config")
        || path.equals(".docker/config.json");
  }

  /** A .pem file may as well hold a certificate, and a key can have any name. */
  private static boolean byContents(DiskEntry file) {
    String head = textOf(file, SHORTEST_HEAD);
    if (isDerKey(head, file.size()) || opensAsPemKey(head)) {
      return true;
    }
    // The app may not run without a script, so one that holds a key ships with a warning.
    if (FileKinds.isScript(file.name()) || FileKinds.isJsx(file.name())) {
      return false;
    }
    boolean isUtf16 = head.startsWith("\377\376") || head.startsWith("\376\377");
    if (!isUtf16 && head.indexOf('\0') >= 0) {
      return false;
    }
    String text =
        isUtf16
            ? new String(file.head(LONGEST_HEAD), UTF_16)
            : file.size() <= SHORTEST_HEAD ? head : textOf(file, LONGEST_HEAD);
    if (PrivateKeys.indexIn(text) >= 0) {
      return true;
    }
    // Documents show the form of such files, with values that are made up.
    if (List.of("md", "mdx", "html", "map").contains(FileKinds.extension(file.name()))) {
      return false;
    }
    String start = text.substring(0, Math.min(text.length(), LONGEST_CREDENTIALS));
    return holdsEncodedKey(start) || CREDENTIALS.stream().anyMatch(kind -> kind.areIn(start));
  }

  private static boolean opensAsPemKey(String head) {
    return head.startsWith("-----BEGIN ") && PrivateKeys.indexIn(head) >= 0;
  }

  private static boolean holdsEncodedKey(String text) {
    for (int at = text.indexOf(ENCODED_PEM); at >= 0; at = text.indexOf(ENCODED_PEM, at + 1)) {
      Matcher encoded =
          Pattern.compile("(?:[A-Za-z0-9+/]{4}){1,100}").matcher(text).region(at, text.length());
      if (encoded.lookingAt()
          && opensAsPemKey(new String(Base64.getDecoder().decode(encoded.group()), ISO_8859_1))) {
        return true;
      }
    }
    return false;
  }

  /**
   * A sequence that fills the file and opens with version 0 or 1, as no certificate or public key
   * does, or with the version 3 of PKCS #12.
   */
  private static boolean isDerKey(String head, long size) {
    if (head.length() < SMALLEST_SECRET || head.charAt(0) != 0x30) {
      return false;
    }
    int lengthBytes = Math.max(0, head.charAt(1) - 0x80);
    int length =
        lengthBytes == 0
            ? head.charAt(1)
            : lengthBytes == 1 ? head.charAt(2) : head.charAt(2) << 8 | head.charAt(3);
    int body = 2 + lengthBytes;
    return lengthBytes <= 2
        && body + length == size
        && head.startsWith("\2\1", body)
        && "\0\1\3".indexOf(head.charAt(body + 2)) >= 0;
  }

  private static String textOf(DiskEntry file, int limit) {
    return new String(file.head((int) Math.min(file.size(), limit)), ISO_8859_1);
  }
}
