package jpkg.internal.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CommentsTest {
  private static String strip(String source) {
    return new String(Comments.strip(source.getBytes(UTF_8), "// keep"), UTF_8);
  }

  @Test
  void commentsAndIndentationGoAndLinesStay() {
    assertThat(
            strip(
                "/**\n * It's \"a\".\n */\nif (a) {\n  // b's\n  return/** c */d; // keep\n}// e"))
        .isEqualTo("\n\n\nif (a) {\n\nreturn d; // keep\n}");
  }

  @Test
  void literalsStayWhole() {
    String source = "f('// é', \"/* b */\", /\\/*[/]/, /c/*2, `\n  // d ${1 / 2}\n  /* e */`);";
    assertThat(strip(source)).isEqualTo(source);
  }
}
