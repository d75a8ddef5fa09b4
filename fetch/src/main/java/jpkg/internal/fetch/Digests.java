package jpkg.internal.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/** Checksums of files and of text. */
public final class Digests {
  private Digests() {}

  public static byte[] of(Path file, String algorithm) throws IOException {
    MessageDigest digest = start(algorithm);
    drain(new DigestInputStream(Files.newInputStream(file), digest));
    return digest.digest();
  }

  public static MessageDigest startSha256() {
    return start("SHA-256");
  }

  public static String sha256(Path file) throws IOException {
    return HexFormat.of().formatHex(of(file, "SHA-256"));
  }

  /** As container images name their parts. */
  public static String ofBlob(Path file) throws IOException {
    return "sha256:" + sha256(file);
  }

  public static String ofBlob(MessageDigest sha256) {
    return "sha256:" + HexFormat.of().formatHex(sha256.digest());
  }

  /** Notices accidents, at many times the speed of a digest. */
  public static String crc32(Path file) throws IOException {
    var crc = new CRC32();
    drain(new CheckedInputStream(Files.newInputStream(file), crc));
    return Long.toHexString(crc.getValue());
  }

  /** A file name that stands for the text. */
  public static String key(String text) {
    return HexFormat.of().formatHex(startSha256().digest(text.getBytes(UTF_8)), 0, 12);
  }

  private static void drain(InputStream in) throws IOException {
    try (in) {
      in.transferTo(OutputStream.nullOutputStream());
    }
  }

  public static MessageDigest start(String algorithm) {
    try {
      return MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalArgumentException(e);
    }
  }
}
