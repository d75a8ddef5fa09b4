package jpkg.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import org.junit.jupiter.api.Test;

class TerminalTest {
  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
  private final Finding warning =
      Finding.warning(DiagnosticId.USAGE, "cause", "Fix.").at("a.js", 7);

  @Test
  void colourNeedsATerminalThatWantsIt() {
    assertThat(render(warning, true, Map.of())).startsWith("\u001b[1;33mwarning\u001b[0m: ");
    assertThat(
            List.of(
                render(warning, false, Map.of()),
                render(warning, true, Map.of("NO_COLOR", "1")),
                render(warning, true, Map.of("TERM", "dumb"))))
        .containsOnly("warning: a.js:7: cause [usage]\n  Fix.\n");
  }

  @Test
  void theIdStandsBeforeAColonThatLeadsToAList() {
    assertThat(render(Finding.note(DiagnosticId.USAGE, "these:\n  a", ""), false, Map.of()))
        .isEqualTo("note: these [usage]:\n    a\n");
  }

  @Test
  void aBugIsToldWithoutItsStackTrace() {
    assertThat(DiagnosticPrinter.explain(new IllegalStateException("x"), console(false, Map.of())))
        .map(each -> each.id().toString())
        .containsExactly("internal-error");
    assertThat(screen.size()).isZero();
  }

  @Test
  void aFileNameCannotFakeALine() {
    assertThat(render(warning.at("a\nerror: \u001b[2J"), false, Map.of()))
        .isEqualTo("warning: a\\x0aerror: \\x1b[2J: cause [usage]\n  Fix.\n");
  }

  @Test
  void theBarSumsItsStepsAndClearsItself() {
    download(true);
    assertThat(screen.toString(UTF_8))
        .contains("Getting a +1 [##########----------] 2.0 kB")
        .doesNotContain("\n")
        .endsWith("\r\u001b[K");
  }

  @Test
  void aLogGetsOneLineForEachStep() {
    download(false);
    assertThat(screen.toString(UTF_8)).isEqualTo("Getting a\nGetting b\n");
  }

  private void download(boolean terminal) {
    try (var bar = new ProgressBar(console(terminal, Map.of()).err(), terminal, "")) {
      bar.onProgress("Getting a", 500, 2000);
      bar.onProgress("Getting b", 1500, 2000);
      bar.onProgress("Getting a", 2000, 2000);
    }
  }

  private String render(Finding diagnostic, boolean terminal, Map<String, String> environment) {
    screen.reset();
    DiagnosticPrinter.print(List.of(diagnostic), console(terminal, environment));
    return screen.toString(UTF_8);
  }

  private Console console(boolean terminal, Map<String, String> environment) {
    return new Console(screen, screen, Path.of("/project"), environment, terminal);
  }
}
