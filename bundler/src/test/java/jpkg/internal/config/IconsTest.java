package jpkg.internal.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import jpkg.internal.diagnostics.Failure;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IconsTest {
  private static final String UP_TO_THE_IMAGE = "000001000100" + "10100000010020000400000016000000";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "89504e470d0a1a0a, a PNG image",
    "3c7376672f3e, not an .ico file",
    "'', not an .ico file",
    "000002000100, not an .ico file",
    "000001000000, 0 images",
    UP_TO_THE_IMAGE + "ffffffff, image number 1"
  })
  void otherFilesAreRefusedWithTheCause(String hex, String cause) throws IOException {
    assertRefused(Files.write(folder.resolve("a.ico"), HexFormat.of().parseHex(hex)), cause);
  }

  @Test
  void iconMustBeWhole() throws IOException {
    var whole = HexFormat.of().parseHex(UP_TO_THE_IMAGE + "89504e47");
    var file = folder.resolve("a.ico");
    assertRefused(file, "no such file");
    assertThat(Icons.read(Files.write(file, whole))).isNotNull();
    for (int length = 6; length < whole.length; length++) {
      assertRefused(Files.write(file, Arrays.copyOf(whole, length)), "cut short");
    }
  }

  private static void assertRefused(Path file, String cause) {
    assertThatThrownBy(() -> Icons.read(file))
        .isInstanceOf(Failure.class)
        .hasMessageContaining(cause);
  }
}
