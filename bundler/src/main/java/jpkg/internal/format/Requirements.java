package jpkg.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;

/** How macOS knows a later version for the same program, and so keeps what the user granted it. */
final class Requirements {
  private static final int SET = 0xFADE0C01;
  private static final int REQUIREMENT = 0xFADE0C00;
  private static final int DESIGNATED = 3;
  private static final int EXPRESSION = 1;

  private static final int IDENTIFIER = 2;
  private static final int AND = 6;
  private static final int FIELD = 11;
  private static final int EXTENSION = 14;
  private static final int APPLES_ROOT = 15;
  private static final int EXISTS = 0;
  private static final int EQUALS = 1;
  private static final int LEAF = 0;
  private static final int ISSUER = 1;

  /** 1.2.840.113635.100.6.2.6 and 1.2.840.113635.100.6.1.13. */
  private static final String DEVELOPER_ID_AUTHORITY = "2a864886f76364060206";

  private static final String DEVELOPER_ID_APPLICATION = "2a864886f7636406010d";

  private final ByteArrayOutputStream code = new ByteArrayOutputStream();

  private Requirements() {}

  /** macOS then derives a requirement from the signature. */
  static byte[] none() {
    return Blobs.table(SET, new TreeMap<>());
  }

  /** The one that codesign writes: this identifier, signed by any Developer ID of this team. */
  static byte[] ofDeveloperId(String identifier, String team) {
    var expression = new Requirements().words(EXPRESSION);
    expression.words(AND, IDENTIFIER).text(identifier);
    expression.words(AND, APPLES_ROOT);
    expression.words(AND, EXTENSION, ISSUER).oid(DEVELOPER_ID_AUTHORITY).words(EXISTS);
    expression.words(AND, EXTENSION, LEAF).oid(DEVELOPER_ID_APPLICATION).words(EXISTS);
    expression.words(FIELD, LEAF).text("subject.OU").words(EQUALS).text(team);
    byte[] requirement = Blobs.of(REQUIREMENT, expression.code.toByteArray());
    return Blobs.table(SET, new TreeMap<>(Map.of(DESIGNATED, requirement)));
  }

  private Requirements words(int... words) {
    for (int word : words) {
      code.writeBytes(ByteBuffer.allocate(4).putInt(word).array());
    }
    return this;
  }

  private Requirements text(String text) {
    return data(text.getBytes(UTF_8));
  }

  private Requirements oid(String hex) {
    return data(HexFormat.of().parseHex(hex));
  }

  private Requirements data(byte[] bytes) {
    words(bytes.length);
    code.writeBytes(Arrays.copyOf(bytes, (int) StructWriter.roundUp(bytes.length, 4)));
    return this;
  }
}
