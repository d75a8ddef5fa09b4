package jpkg.internal.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Little-endian fields of a file that may be damaged: a field out of range is a format error. */
public final class Struct {
  private final ByteBuffer bytes;

  Struct(byte[] bytes) {
    this(ByteBuffer.wrap(bytes));
  }

  private Struct(ByteBuffer bytes) {
    this.bytes = bytes.order(ByteOrder.LITTLE_ENDIAN);
  }

  public int size() {
    return bytes.capacity();
  }

  public int u8(long at) throws FormatException {
    return Byte.toUnsignedInt(bytes.get(checked(at, 1)));
  }

  public int u16(long at) throws FormatException {
    return Short.toUnsignedInt(bytes.getShort(checked(at, 2)));
  }

  public long u32(long at) throws FormatException {
    return Integer.toUnsignedLong(bytes.getInt(checked(at, 4)));
  }

  long u32BigEndian(long at) throws FormatException {
    return Integer.toUnsignedLong(Integer.reverseBytes((int) u32(at)));
  }

  /** An offset, address or size. Sums of a few of them cannot overflow. */
  public long u64(long at) throws FormatException {
    long value = bytes.getLong(checked(at, 8));
    if (value >>> 56 != 0) {
      throw new FormatException("it states an impossible size or address");
    }
    return value;
  }

  /** The text of a fixed-width field, up to its first NUL. */
  public String name(long at, int width) throws FormatException {
    var text = new String(part(at, width).toBytes(), ISO_8859_1);
    int end = text.indexOf('\0');
    return end < 0 ? text : text.substring(0, end);
  }

  /** The text that starts here and ends with a NUL. */
  String text(long at) throws FormatException {
    int length = 0;
    while (u8(at + length) != 0) {
      length++;
    }
    return name(at, length);
  }

  /** A view of all that follows an offset. */
  Struct from(long at) throws FormatException {
    return part(at, size() - at);
  }

  /** A view: writing to it changes this struct. */
  public Struct part(long at, long length) throws FormatException {
    return new Struct(bytes.slice(checked(at, length), (int) length));
  }

  void setU8(long at, int value) throws FormatException {
    bytes.put(checked(at, 1), (byte) value);
  }

  void setU16(long at, int value) throws FormatException {
    bytes.putShort(checked(at, 2), (short) value);
  }

  void setU32(long at, long value) throws FormatException {
    bytes.putInt(checked(at, 4), (int) value);
  }

  void setU64(long at, long value) throws FormatException {
    bytes.putLong(checked(at, 8), value);
  }

  public byte[] toBytes() {
    var copy = new byte[size()];
    bytes.get(0, copy);
    return copy;
  }

  private int checked(long at, long length) throws FormatException {
    if (at < 0 || length < 0 || length > size() - at) {
      throw new FormatException("one of its records is cut short");
    }
    return (int) at;
  }
}
