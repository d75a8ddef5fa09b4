package jpkg.internal.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.fetch.Platform;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.BuildTarget;
import jpkg.internal.model.Dialect;
import jpkg.internal.model.Options;
import jpkg.internal.model.Reporter;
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

  @Test
  void anIconWithNoWindowsTargetGetsANote() throws IOException {
    Path icon =
        Files.write(folder.resolve("a.ico"), HexFormat.of().parseHex(UP_TO_THE_IMAGE + "89504e47"));
    var request = BuildRequest.of(folder, folder, Dialect.JPKG, Map.of()).with(Options.ICON, icon);
    var reporter = new Reporter((step, done, total) -> {}, OutputStream.nullOutputStream());
    var linux = new Platform(Platform.Os.LINUX, Platform.Arch.X64);

    Icons.of(request, List.of(new BuildTarget("linux", "node24", linux)), reporter);

    assertThat(reporter.diagnostics()).map(it -> it.id().toString()).containsExactly("icon-unused");
  }

  private static void assertRefused(Path file, String cause) {
    assertThatThrownBy(() -> Icons.read(file))
        .isInstanceOfSatisfying(
            Failure.class, it -> assertThat(it.error().id()).hasToString("bad-icon"))
        .hasMessageContaining(cause);
  }
}
