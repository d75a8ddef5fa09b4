package jpkg.samples.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;

/** Checks that a packaged case behaves as it does under plain Node, the oracle. */
public final class Conformance {
  private Conformance() {}

  /**
   * Runs the case under the target's stock Node, builds it, hides its sources, and compares the
   * executable's first and second starts. A Windows target runs under Wine.
   */
  public static void check(Case subject, String target, Path scratch, Object... flags)
      throws IOException {
    check(subject, Mode.PLAIN, target, scratch, flags);
  }

  public static void check(Case subject, Mode mode, String target, Path scratch, Object... flags)
      throws IOException {
    mode.prepare(subject);
    boolean windows = target.contains("win");
    // Every run has the same paths, so whatever prints them compares equal.
    Path machine = scratch.resolve("machine");
    Sandbox sandbox = Sandbox.in(machine);
    Path node = StockNode.binary(target);
    Observation plain =
        subject.observe(
            windows
                ? sandbox.wine(node, Sandbox.windowsPath(subject.entry()))
                : sandbox.command(node, subject.entry()),
            sandbox.cwd());
    assertThat(plain.result().exit())
        .as("the case itself, under plain Node: %s", plain.result())
        .isEqualTo(subject.expectedExit());
    assertThat(plain.written())
        .as("files written under plain Node")
        .containsOnlyKeys(subject.outputs());

    Path executable = scratch.resolve(windows ? "packaged.exe" : "packaged");
    mode.build(subject, target, executable, flags);
    subject.hideSources();
    Trees.delete(machine);
    sandbox = Sandbox.in(machine);
    for (String start : new String[] {"the first start", "the second start"}) {
      Command command = windows ? sandbox.wine(executable) : sandbox.command(executable);
      subject.observe(command, sandbox.cwd()).assertSameAs(plain, start);
    }
  }
}
