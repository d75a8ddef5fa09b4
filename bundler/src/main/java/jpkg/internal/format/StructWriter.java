package jpkg.internal.format;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/** Builds a record of little-endian fields. */
public final class StructWriter {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  /** The first multiple of {@code unit} that is not below {@code value}. */
  public static long roundUp(long value, long unit) {
    return (value + unit - 1) / unit * unit;
  }

  public int size() {
    return bytes.size();
  }

  public StructWriter u8(int value) {
    return integer(value, 1);
  }

  public StructWriter u16(int value) {
    return integer(value, 2);
  }

  public StructWriter u32(long value) {
    return integer(value, 4);
  }

  public StructWriter u64(long value) {
    return integer(value, 8);
  }

  public StructWriter bytes(byte[] value) {
    bytes.writeBytes(value);
    return this;
  }

  StructWriter name(String text, int width) {
    return bytes(Arrays.copyOf(text.getBytes(US_ASCII), width));
  }

  StructWriter zeros(int count) {
    return bytes(new byte[count]);
  }

  StructWriter align(int unit) {
    return zeros(Math.floorMod(-size(), unit));
  }

  public byte[] toBytes() {
    return bytes.toByteArray();
  }

  private StructWriter integer(long value, int width) {
    for (int i = 0; i < width; i++) {
      bytes.write((int) (value >>> (8 * i)));
    }
    return this;
  }
}
