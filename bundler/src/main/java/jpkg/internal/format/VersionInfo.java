package jpkg.internal.format;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.util.ArrayList;
import java.util.List;

/** What Windows shows under a file's Properties, Details. An empty field is left out. */
public record VersionInfo(
    String product, String version, String description, String company, String copyright) {
  private static final int BINARY = 0;
  private static final int TEXT = 1;
  private static final int US_ENGLISH = 0x0409;
  private static final int UNICODE = 0x04B0;

  /** All fields together must fit in a length of 16 bits. */
  private static final int LONGEST_TEXT = 1024;

  byte[] toResource() {
    String[][] fields = {
      {"CompanyName", company},
      {"FileDescription", description},
      {"FileVersion", version},
      {"InternalName", product},
      {"LegalCopyright", copyright},
      {"ProductName", product},
      {"ProductVersion", version}
    };
    var strings = new ArrayList<byte[]>();
    for (var field : fields) {
      if (!field[1].isEmpty()) {
        strings.add(node(field[0], TEXT, terminated(shortened(field[1])), List.of()));
      }
    }
    var language = new StructWriter().u16(US_ENGLISH).u16(UNICODE).toBytes();
    return node(
        "VS_VERSION_INFO",
        BINARY,
        fixedFields(),
        List.of(
            folder("StringFileInfo", List.of(folder("040904b0", strings))),
            folder("VarFileInfo", List.of(node("Translation", BINARY, language, List.of())))));
  }

  private byte[] fixedFields() {
    int[] numbers = numbers();
    var fields = new StructWriter().u32(0xFEEF04BDL).u32(0x10000);
    for (int fileThenProduct = 0; fileThenProduct < 2; fileThenProduct++) {
      fields.u16(numbers[1]).u16(numbers[0]).u16(numbers[3]).u16(numbers[2]);
    }
    // No flags set, for Windows NT, an application, no date.
    return fields.u32(0x3F).u32(0).u32(0x40004).u32(1).zeros(12).toBytes();
  }

  /** The numbers that the version starts with: 1.2.3.0 for {@code v1.2.3-beta.4}. */
  private int[] numbers() {
    var numbers = new int[4];
    int index = 0;
    for (char c : version.replaceFirst("^[v=\\s]+", "").toCharArray()) {
      if (c >= '0' && c <= '9') {
        numbers[index] = Math.min(numbers[index] * 10 + (c - '0'), 0xFFFF);
      } else if (c != '.' || ++index == numbers.length) {
        break;
      }
    }
    return numbers;
  }

  private static String shortened(String text) {
    return text.codePointCount(0, text.length()) <= LONGEST_TEXT
        ? text
        : text.substring(0, text.offsetByCodePoints(0, LONGEST_TEXT));
  }

  private static byte[] terminated(String text) {
    return (text.replace('\0', ' ') + '\0').getBytes(UTF_16LE);
  }

  private static byte[] folder(String key, List<byte[]> children) {
    return node(key, TEXT, new byte[0], children);
  }

  private static byte[] node(String key, int kind, byte[] value, List<byte[]> children) {
    var node = new StructWriter().u16(0).u16(kind == TEXT ? value.length / 2 : value.length);
    node.u16(kind).bytes(terminated(key)).align(4).bytes(value);
    for (var child : children) {
      node.align(4).bytes(child);
    }
    var bytes = node.toBytes();
    bytes[0] = (byte) bytes.length;
    bytes[1] = (byte) (bytes.length >> 8);
    return bytes;
  }
}
