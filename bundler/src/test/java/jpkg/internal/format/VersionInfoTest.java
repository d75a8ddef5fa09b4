package jpkg.internal.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VersionInfoTest {
  private static final int FILE_VERSION = 48;

  @ParameterizedTest
  @CsvSource({
    "1.2.3, 1, 2, 3, 0",
    "v10.0.7-beta.4+5, 10, 0, 7, 0",
    "1.2.3.4.5, 1, 2, 3, 4",
    "0.0.20261225123456, 0, 0, 65535, 0",
    "next, 0, 0, 0, 0",
    "'', 0, 0, 0, 0"
  })
  void numbersAreThoseThatTheVersionStartsWith(String version, int a, int b, int c, int d)
      throws FormatException {
    var resource = new Struct(new VersionInfo("app", version, "", "", "").toResource());
    var words = resource.part(FILE_VERSION, 8);
    assertThat(List.of(words.u16(2), words.u16(0), words.u16(6), words.u16(4)))
        .containsExactly(a, b, c, d);
  }

  @Test
  void longTextIsCutToFitTheLengthField() throws FormatException {
    var text = "😀".repeat(40_000);
    var resource = new Struct(new VersionInfo(text, text, text, text, text).toResource());
    assertThat(resource.u16(0)).isEqualTo(resource.size());
  }
}
