package jpkg.internal.format.container;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import jpkg.internal.fetch.Digests;
import jpkg.internal.format.BinaryFile;
import jpkg.internal.format.FormatException;
import jpkg.internal.format.Span;

/**
 * A shell script with a backpack after it. Its second line gives the script's size, and a seal: the
 * SHA-256 of the rest of the script and of the backpack's digest.
 */
public final class ShellContainer implements Container {
  private static final String MARK = "#!/bin/sh\n# jpkg-jvm 1 ";
  private static final int SIZE_DIGITS = 10;
  private static final int SEAL_DIGITS = 64;
  private static final int FIRST_LINES_SIZE = MARK.length() + SIZE_DIGITS + SEAL_DIGITS + 2;

  /** Where the backpack starts, after a script with this body. */
  public static long sizeWith(byte[] body) {
    return FIRST_LINES_SIZE + (long) body.length;
  }

  public static byte[] firstLines(byte[] body, byte[] backpackDigest) {
    MessageDigest seal = Digests.startSha256();
    seal.update(body);
    String size = Long.toString(sizeWith(body));
    String padded = "0".repeat(SIZE_DIGITS - size.length()) + size;
    return (MARK + padded + " " + HexFormat.of().formatHex(seal.digest(backpackDigest)) + "\n")
        .getBytes(UTF_8);
  }

  @Override
  public Optional<Payload> open(BinaryFile file) throws IOException {
    String start =
        new String(file.read(0, Math.min(file.size(), FIRST_LINES_SIZE)).toBytes(), ISO_8859_1);
    if (!start.startsWith(MARK)) {
      return Optional.empty();
    }
    String fields = start.substring(MARK.length());
    if (!fields.matches("(?s)\\d{" + SIZE_DIGITS + "} .*")) {
      throw new FormatException("its second line is damaged");
    }
    return Optional.of(new Script(file, Long.parseLong(fields.substring(0, SIZE_DIGITS))));
  }

  private record Script(BinaryFile file, long size) implements Payload {
    @Override
    public String format() {
      return "sh";
    }

    @Override
    public List<Span> pieces() throws FormatException {
      return List.of(file.span(size, file.size() - size));
    }

    /** The backpack states them. */
    @Override
    public List<String> runtimeOptions() {
      return List.of();
    }

    @Override
    public void verify(byte[] backpackDigest) throws IOException {
      byte[] body = file.read(FIRST_LINES_SIZE, size - FIRST_LINES_SIZE).toBytes();
      if (!Arrays.equals(
          file.read(0, FIRST_LINES_SIZE).toBytes(), firstLines(body, backpackDigest))) {
        throw new FormatException("its start-up script does not match its seal");
      }
    }
  }
}
