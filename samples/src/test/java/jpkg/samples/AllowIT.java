package jpkg.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.StockNode;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One warning can be accepted by its id, so that {@code --strict} guards against the rest. */
class AllowIT {
  @TempDir Path scratch;
  private Path app;

  @BeforeEach
  void writeApp() throws IOException {
    app =
        Txtar.write(
            scratch.resolve("app"),
            """
            -- package.json --
            {"name": "tool", "version": "1.0.0", "bin": "main.js"}
            -- main.js --
            require('./absent.js')
            """);
  }

  @Test
  void theIdOnTheTerminalLetsAStrictBuildPass() throws IOException {
    Path output = scratch.resolve("tool");
    Result refused = Jpkg.command("build", app, "-o", output, "--strict").run();
    assertThat(refused.err()).containsPattern("(?m)^warning: main.js:1: .* \\[unresolved-import]$");
    assertThat(output).doesNotExist();

    assertThat(Jpkg.build(app, "host", output, "--strict", "--allow", "unresolved-import"))
        .exists();
  }

  @Test
  void aStrictReleaseTakesTheFlagAndTheKey() throws IOException {
    Txtar.write(
        app,
        """
        -- .pkgrc --
        {"strict": true, "asets": [], "allow": [{"id": "unresolved-import", "file": "main.js"}]}
        """);
    Jpkg.command("release", app, "-t", "host", "--out-path", "out")
        .args("--allow", "unknown-config-key")
        .in(scratch)
        .run()
        .succeeded();
    assertThat(scratch.resolve("out/tool-1.0.0-" + StockNode.HOST)).exists();
  }
}
