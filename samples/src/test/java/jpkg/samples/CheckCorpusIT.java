package jpkg.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import jpkg.samples.harness.Case;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.ServerCase;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code jpkg check} raises no false alarm over the apps and servers that work. */
class CheckCorpusIT {
  @TempDir Path scratch;

  @ParameterizedTest(name = "{0}", allowZeroInvocations = true)
  @MethodSource("jpkg.samples.Selection#appsToCheck")
  void app(String name) throws IOException {
    Case app = Case.app(name, scratch.resolve(name));
    Path executable =
        Jpkg.build(app.buildInput(), "host", scratch.resolve("tool"), app.buildFlags());
    Result checked =
        app.observe(Jpkg.command("check", executable, app.app(), "--"), scratch.resolve("inputs"))
            .result();

    assertThat(checked.succeeded().out()).contains("matches plain Node");
    List<String> warnings =
        checked.err().lines().filter(line -> line.startsWith("warning: ")).toList();
    assertThat(warnings).as("%s", checked).hasSize(app.expectedExit() == 0 ? 0 : 1);
  }

  @ParameterizedTest(name = "{0}", allowZeroInvocations = true)
  @MethodSource("jpkg.samples.Selection#serversToCheck")
  void server(String name) throws IOException {
    Result checked = new ServerCase(name, scratch).runJpkgCheck();

    assertThat(checked.succeeded().out()).contains("matches plain Node in its answer");
    assertThat(checked.err()).doesNotContain("warning: ");
  }
}
