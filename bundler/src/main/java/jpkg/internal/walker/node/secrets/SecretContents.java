package jpkg.internal.walker.node.secrets;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.scan.PrivateKeys;
import jpkg.internal.walker.node.common.FileKinds;

/** Finds keys and credentials in a file, whatever it is called. */
final class SecretContents {
  private static final int SMALLEST_SECRET = 16;
  private static final Pattern BASE_64 = Pattern.compile("[A-Za-z0-9+/=\r\n]++");
  private static final int HEAD = 512;
  private static final int PIECE = 256 << 10;
  private static final int LONGEST_CREDENTIALS = 32 << 10;

  /** A tool's file of credentials: a word that it always has, and the form of a real secret. */
  private record Credentials(String word, String pattern) {
    boolean areIn(String text) {
      return text.contains(word) && Pattern.compile(pattern).matcher(text).find();
    }
  }

  private static final String VALUE = "[\"']?(?!(?i:your|xxx|example|changeme))[\\w+/=.-]{16,}";

  private static final String AWS_KEY =
      "(?i)aws_secret_access_key[\"']? *[=: ] *(?!\\S*EXAMPLE)[\"']?(?!your|xxx)[A-Za-z0-9/+]{32,}";
  private static final List<Credentials> CREDENTIALS =
      List.of(
          new Credentials(
              "contexts",
              "(?s)\\A(?=.*clusters\"?:).*(client-key-data|token|password)\"?: *" + VALUE),
          new Credentials("\"auths\"", "\"(auth|identitytoken)\": *\"[\\w+/=.-]{8,}\""),
          new Credentials("\"terraform_version\"", "\"lineage\": *\""),
          new Credentials("aws_secret_access_key", AWS_KEY),
          new Credentials("AWS_SECRET_ACCESS_KEY", AWS_KEY),
          new Credentials(":_auth", "(?m)^[#; ]*//\\S+:_auth(Token)? *= *" + VALUE),
          new Credentials("npmAuth", "(?m)^ *npmAuth(Token|Ident): *[\"']?[^$<\"'\\s]"),
          new Credentials("\"authorized_user\"", "\"refresh_token\": *" + VALUE),
          new Credentials("\"kty\"", "\"d\": *\"[\\w-]{43,}\""),
          new Credentials("AGE-SECRET-KEY-1", "AGE-SECRET-KEY-1[A-Z0-9]{58}"),
          new Credentials("PuTTY-User-Key-File-", "(?m)^Private-Lines: \\d"));

  private SecretContents() {}

  static boolean areIn(DiskEntry file) {
    if (file.size() < SMALLEST_SECRET) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file.path())) {
      byte[] head = in.readNBytes(HEAD);
      String start = new String(head, ISO_8859_1);
      if (isDerKey(start, file.size())
          || (start.startsWith("-----BEGIN ") && PrivateKeys.indexIn(start) >= 0)) {
        return true;
      }
      boolean isUtf16 = start.startsWith("\377\376") || start.startsWith("\376\377");
      // The app may not run without a script, so one that holds a key ships with a warning.
      if (FileKinds.isScript(file.name())
          || FileKinds.isJsx(file.name())
          || (!isUtf16 && start.indexOf('\0') >= 0)) {
        return false;
      }
      Charset charset =
          !isUtf16
              ? ISO_8859_1
              : start.charAt(0) == '\377' ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_16BE;
      String text = new String(head, charset) + new String(in.readNBytes(PIECE), charset);
      // Documents show the form of credentials, with values that are made up.
      boolean isDocument =
          List.of("md", "mdx", "html", "map").contains(FileKinds.extension(file.name()));
      if (!isDocument && (holdsCredentials(text) || isEncodedSecret(text))) {
        return true;
      }
      while (PrivateKeys.indexIn(text) < 0) {
        byte[] piece = in.readNBytes(PIECE);
        if (piece.length == 0) {
          return false;
        }
        text = text.substring(text.length() - PrivateKeys.REACH) + new String(piece, charset);
      }
      return true;
    } catch (IOException reportedWhenPacked) {
      return false;
    }
  }

  private static boolean holdsCredentials(String text) {
    String start = text.substring(0, Math.min(text.length(), LONGEST_CREDENTIALS));
    return CREDENTIALS.stream().anyMatch(kind -> kind.areIn(start));
  }

  /** Whether all of the text is a key or a file of credentials, in Base64. */
  private static boolean isEncodedSecret(String text) {
    if (text.length() > LONGEST_CREDENTIALS || !BASE_64.matcher(text).matches()) {
      return false;
    }
    try {
      String plain = new String(Base64.getMimeDecoder().decode(text), ISO_8859_1);
      return isDerKey(plain, plain.length()) || holdsCredentials(plain);
    } catch (IllegalArgumentException noBase64) {
      return false;
    }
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
}
