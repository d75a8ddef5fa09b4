package jpkg.samples.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;

/** What a user sees of one run of a case. */
public record Observation(Result result, Map<String, byte[]> written) {
  /** Fails the test unless this run can't be told from the one under plain Node. */
  public void assertSameAs(Observation plain, String what) {
    String context = what + ", whose standard error was:\n" + result.err();
    assertThat(result.out()).as("standard output of %s", context).isEqualTo(plain.result.out());
    assertThat(result.exit()).as("exit code of %s", context).isEqualTo(plain.result.exit());
    if (plain.result.err().isEmpty()) {
      assertThat(result.err()).as("standard error of %s", what).isEmpty();
    }
    assertThat(written.keySet())
        .as("files written by %s", context)
        .isEqualTo(plain.written.keySet());
    written.forEach(
        (name, bytes) ->
            assertThat(new String(bytes, ISO_8859_1))
                .as("%s, written by %s", name, context)
                .isEqualTo(new String(plain.written.get(name), ISO_8859_1)));
  }
}
