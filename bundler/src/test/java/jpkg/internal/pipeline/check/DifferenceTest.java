package jpkg.internal.pipeline.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DifferenceTest {
  /** A slash stands for a line's end. The last column is the executable's line that is shown. */
  @ParameterizedTest
  @CsvSource({
    "at 1 ok/end, at 2 ok/end, at 3 ok/end,",
    "at 1 ok/end, at 2 ok/end, at 3 bad/end, at 3 bad",
    "at 1 ok/end, at 2 ok/end, at 3 ok/END, END",
    "a/b/, a/b/, a/, (nothing more)",
    "a/b/, a/b/, a/b/c/, c",
    "a/b/, a/b/, b/a/, b",
    "a/b/c/, b/a/c/, c/b/a/,",
    "a/b/c/, b/a/c/, a/b/d/, d",
    "top/x/end/, top/y/z/end/, top/end/,",
    "top/x/end/, top/y/z/end/, top/x/fail/, fail",
    "say: one two!, say: three!, say: a b c!,",
    "say: one two!, say: three!, error!, error!",
    "<i>1</i><b>x</b>, <i>2 3</i><b>x</b>, <i>4</i><b>y</b>, <b>y</b>"
  })
  void whatPlainRunsAgreeOnMustHold(String first, String second, String packed, String shown) {
    UnaryOperator<String> text = row -> row.replaceAll("(?<!<)/", "\n");
    assertThat(
            Difference.between(
                    "output",
                    List.of(text.apply(first), text.apply(second)),
                    text.apply(packed),
                    line -> line)
                .map(difference -> difference.packed().strip())
                .orElse(null))
        .isEqualTo(shown);
  }
}
