package jpkg.samples.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Checks that a packaged case behaves as it does under plain Node, the oracle. */
public final class Conformance {
  private Conformance() {}

  /**
   * Runs the case under the target's stock Node, builds it, hides its sources, and compares the
   * executable's first and second starts. A Windows target runs under Wine, and {@link Musl#TARGET}
   * on musl.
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
    boolean musl = target.equals(Musl.TARGET);
    Path node = musl ? Musl.node() : StockNode.binary(target);
    Object entry = windows ? Sandbox.windowsPath(subject.entry()) : subject.entry();
    Observation plain = subject.observe(command(sandbox, target, node).args(entry), sandbox.cwd());
    assertThat(plain.result().exit())
        .as("the case itself, under plain Node: %s", plain.result())
        .isEqualTo(subject.expectedExit());
    assertThat(plain.written())
        .as("files written under plain Node")
        .containsOnlyKeys(subject.outputs());

    Path executable = scratch.resolve(windows ? "packaged.exe" : "packaged");
    mode.build(subject, target, executable, flags, musl ? List.of("--runtime", node) : List.of());
    subject.hideSources();
    Trees.delete(machine);
    sandbox = Sandbox.in(machine);
    for (String start : new String[] {"the first start", "the second start"}) {
      subject
          .observe(command(sandbox, target, executable), sandbox.cwd())
          .assertSameAs(plain, start);
    }
  }

  private static Command command(Sandbox sandbox, String target, Path program) throws IOException {
    if (target.equals(Musl.TARGET)) {
      return sandbox.musl(program);
    }
    return target.contains("win") ? sandbox.wine(program) : sandbox.command(program);
  }
}
