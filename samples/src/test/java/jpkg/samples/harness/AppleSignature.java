package jpkg.samples.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Takes a Mach-O signature apart, with none of jpkg's code. */
public record AppleSignature(Map<Integer, byte[]> blobs) {
  public static AppleSignature in(Path executable) throws IOException {
    ByteBuffer file =
        ByteBuffer.wrap(Files.readAllBytes(executable)).order(ByteOrder.LITTLE_ENDIAN);
    int command = 32;
    while (file.getInt(command) != 0x1D) {
      command += file.getInt(command + 4);
    }
    assertThat(file.getInt(command + 8) + file.getInt(command + 12))
        .as("its end")
        .isEqualTo(file.capacity());
    return of(file.slice(file.getInt(command + 8), file.getInt(command + 12)));
  }

  public static AppleSignature of(ByteBuffer table) {
    var blobs = new HashMap<Integer, byte[]>();
    for (int i = 0; i < table.getInt(8); i++) {
      int start = table.getInt(16 + 8 * i);
      byte[] blob = new byte[table.getInt(start + 4)];
      table.get(start, blob);
      blobs.put(table.getInt(12 + 8 * i), blob);
    }
    return new AppleSignature(blobs);
  }

  public byte[] directory() {
    return blobs.get(0);
  }

  public byte[] cms() {
    return Arrays.copyOfRange(blobs.get(0x10000), 8, blobs.get(0x10000).length);
  }

  /** The SHA-256 of each page. */
  public ByteBuffer pageHashes() {
    ByteBuffer directory = ByteBuffer.wrap(directory());
    assertThat(directory.getInt(0)).as("CodeDirectory magic").isEqualTo(0xFADE0C02);
    assertThat(directory.getInt(28)).isPositive();
    return directory.slice(directory.getInt(16), directory.getInt(28) * 32);
  }
}
