package jpkg.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jpkg.api.BuildResult;
import jpkg.api.Diagnostic;
import jpkg.api.JpkgException;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code jpkg build} and its neighbours print, and the Java API behind them. */
class CommandLineIT {
  @TempDir Path scratch;
  private Path app;

  @BeforeEach
  void writeApp() throws IOException {
    app =
        Txtar.write(
            scratch.resolve("tool"),
            """
            -- package.json --
            { "name": "tool", "bin": "main.js", "dependencies": { "dep": "1" } }
            -- main.js --
            console.log(require('dep'));
            -- notes.txt --
            named by nothing
            -- .env --
            TOKEN=1
            -- node_modules/dep/package.json --
            { "name": "dep", "version": "1.0.0" }
            -- node_modules/dep/index.js --
            module.exports = 'from dep';
            -- node_modules/dep/index.d.ts --
            export = string;
            """);
  }

  @Test
  void theSummarySaysWhereTheBytesWentAndWhatWasHeldBack() throws IOException {
    Result result = jpkg("build", "--targets", "host", "--prune").run().succeeded();

    assertThat(result.err()).doesNotContain("warning");
    assertThat(result.out())
        .matches(
            """
            Wrote tool \\(node24[\\w.-]+, [\\d.]+ MB\\)
              runtime +[\\d.]+ MB
              app +[\\d.]+ k?B  3 files
              packages +[\\d.]+ k?B  dep [\\d.]+ k?B
              pruned +17 B  saved in 1 file
            It is a command, since package.json has a "bin".
            Shipped though no code names them: notes.txt
            Left out as secrets: .env
            If English is all that the app needs of Intl, --locales en saves [\\d.]+ MB
            """);
  }

  @Test
  void aSecondBuildInTheProjectReplacesTheFirstWithEqualBytes() throws IOException {
    jpkg("build", "-q", "-o", "tool").run().succeeded();
    Path first = Files.copy(app.resolve("tool"), scratch.resolve("first"));

    assertThat(jpkg("build", "-q", "-o", "tool").run().succeeded().out()).isEmpty();
    assertThat(Files.mismatch(first, app.resolve("tool"))).isEqualTo(-1);
  }

  @Test
  void aDryRunNeedsNoRuntimeAndWritesNothing() throws IOException {
    Files.writeString(app.resolve(".nvmrc"), "v22\r\n");
    Command dry = jpkg("build", "--dry-run", "--json", "--offline", "--out-path", "dist");
    JsonObject report = json(dry.env("JPKG_CACHE", scratch.resolve("cache")).run().succeeded());

    assertThat(report.getAsJsonArray("executables"))
        .map(executable -> executable.getAsJsonObject().get("target").getAsString())
        .map(target -> target.replaceFirst("\\.\\d+\\.\\d+", ""))
        .containsExactly("node22-linux-x64", "node22-macos-arm64", "node22-win-x64");
    assertThat(report.toString()).contains("node_modules/dep/index.js", "main.js:1 names dep");
    assertThat(app.resolve("dist")).doesNotExist();
    assertThat(scratch.resolve("cache")).doesNotExist();
  }

  @Test
  void aFailureIsJsonToo() throws IOException {
    Result result = jpkg("build", "missing.js", "--json").run();

    assertThat(result.exit()).isEqualTo(1);
    assertThat(json(result).get("ok").getAsBoolean()).isFalse();
    assertThat(json(result).getAsJsonArray("diagnostics").toString()).contains("missing.js");
  }

  @Test
  void theShellCompletesCommandsFlagsAndChoices() throws IOException {
    Files.writeString(scratch.resolve("completion"), jpkg("completion").run().succeeded().out());
    String script =
        """
        . ./completion
        try() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); COMP_LINE="$*"; _complete_jpkg; echo "${COMPREPLY[@]}"; }
        try jpkg ins; try jpkg build --sourcel; try jpkg build --compress zs
        """;
    assertThat(Command.of("bash", "-c", script).in(scratch).run().out().lines())
        .containsExactly("inspect", "--sourceless", "zstd");
  }

  @Test
  void theJavaApiBuildsWhatTheCommandLineDoes() throws IOException {
    jpkg.api.Jpkg base =
        jpkg.api.Jpkg.of(app)
            .runtimeSource(jpkg.api.Jpkg.RuntimeSource.NPM)
            .compress(jpkg.api.Jpkg.Compression.ZSTD);
    BuildResult result = base.output(scratch.resolve("api/tool")).build();
    Path program = result.executables().get(0).path();
    Path typed = Jpkg.build(app, "host", scratch.resolve("cli/tool"), "--compress", "zstd");

    assertThat(Files.mismatch(program, typed)).isEqualTo(-1);
    assertThat(Sandbox.in(scratch).command(program).run().out()).isEqualTo("from dep\n");
    assertThat(result.secretsLeftOut()).containsExactly(".env");
    assertThatExceptionOfType(JpkgException.class)
        .isThrownBy(base.targets("amiga")::build)
        .satisfies(
            e -> assertThat(e.diagnostics()).map(Diagnostic::id).containsExactly("unknown-target"));
  }

  private Command jpkg(Object... args) {
    return Jpkg.command(args).in(app);
  }

  private static JsonObject json(Result result) {
    return JsonParser.parseString(result.out()).getAsJsonObject();
  }
}
