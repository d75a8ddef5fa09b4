package jpkg.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Code caches: made by the build, made on the user's machine, and in place of the source. */
class BytecodeIT {
  private static final String APP =
      """
      -- package.json --
      {"name": "cached", "bin": "main.mjs", "dependencies": {"open-source": "1"}}
      -- main.mjs --
      // hush: a comment
      import { createRequire } from 'node:module';
      import { triple } from './script.js';
      import shape from './typed.mts';
      import open from 'open-source';
      const require = createRequire(import.meta.url);
      const late = await import('./late' + '.js'.trim());
      console.log(triple(2), shape, open, require('./required.mjs').default, late.default, import.meta.main);
      try { triple(); } catch (e) { console.log(/script\\.js:\\d+/.exec(e.stack)[0]); }
      -- script.js --
      /* hush: %s */
      exports.triple = (hush) => {
        return hush.valueOf() * 3;
      };
      //# sourceMappingURL=data:application/json;base64,hush
      -- script.js.map --
      {"sourcesContent": ["hush: the original"]}
      -- typed.mts --
      const side: number = 4; // hush: typed
      export default side;
      -- required.mjs --
      export default 'required'; // hush: required
      -- late.js --
      export default 'late'; // hush: late
      -- node_modules/open-source/package.json --
      {"name": "open-source", "version": "1.0.0"}
      -- node_modules/open-source/index.js --
      module.exports = 'open'; // a dependency's comment
      """
          .formatted("long enough to be worth a cache ".repeat(40));
  private static final String OUTPUT = "6 4 open required late true\nscript.js:3\n";

  @TempDir Path scratch;
  Path app;
  Sandbox sandbox;

  @BeforeEach
  void writeApp() throws IOException {
    app = scratch.resolve("app");
    Txtar.write(app, APP);
    sandbox = Sandbox.in(scratch);
  }

  private String output(Path executable, String nodeOptions) throws IOException {
    Command start = sandbox.command(executable).env("NODE_OPTIONS", "--no-warnings " + nodeOptions);
    return start.run().succeeded().out();
  }

  private static String text(Path executable) throws IOException {
    return Files.readString(executable, StandardCharsets.ISO_8859_1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"node22", "node24", "node26"})
  void cachesAreUsedAndARejectedOneFallsBackToTheSource(String node) throws IOException {
    Path executable = Jpkg.build(app, node + "-linux", scratch.resolve("packaged"));
    // With sources that disagree with their caches, the output tells which of the two ran.
    String edited =
        text(executable).replace("() * 3;", "() * 5;").replace("'required'; //", "'REQUIRED'; //");
    Files.writeString(executable, edited, StandardCharsets.ISO_8859_1);
    assertThat(output(executable, "")).isEqualTo(OUTPUT);
    assertThat(output(executable, "--expose-gc")).startsWith("10 4 open REQUIRED late");
    assertThat(sandbox.home()).isEmptyDirectory();
  }

  @Test
  void aTargetThatTheHostCannotRunMakesItsOwnCache() throws IOException {
    Path executable = scratch.resolve("packaged");
    Result build =
        Jpkg.command("build", app, "--targets", "linux", "--output", executable)
            .args("--options", "no-deprecation")
            .env("JPKG_JAVA_OPTIONS", "-Dos.arch=aarch64")
            .run();
    assertThat(build.succeeded().err()).contains("[no-code-cache]", "[unchecked-options]");
    assertThat(output(executable, "")).isEqualTo(OUTPUT);
    Files.writeString(
        executable, text(executable).replace("() * 3;", "() * 5;"), StandardCharsets.ISO_8859_1);
    assertThat(output(executable, "")).as("the second start, from the cache").isEqualTo(OUTPUT);
  }

  @Test
  void noBytecodeMakesNoCacheAnywhere() throws IOException {
    Path executable = Jpkg.build(app, "host", scratch.resolve("packaged"), "--no-bytecode");
    Files.writeString(
        executable, text(executable).replace("() * 3;", "() * 5;"), StandardCharsets.ISO_8859_1);
    assertThat(output(executable, "")).startsWith("10 4");
    assertThat(sandbox.home()).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"node22", "node24", "node26"})
  void aSourcelessAppRunsAndHoldsNoneOfItsText(String node) throws IOException {
    Path executable = Jpkg.build(app, node + "-linux", scratch.resolve("packaged"), "--sourceless");
    assertThat(output(executable, "")).isEqualTo(OUTPUT);
    assertThat(output(executable, "--expose-gc --max-old-space-size=200")).isEqualTo(OUTPUT);
    String text = text(executable);
    assertThat(
            Stream.of("hush:", "base64,hush", "valueOf() * 3", "a dependency's comment")
                .filter(text::contains))
        .containsExactly("a dependency's comment");
  }

  @ParameterizedTest
  @ValueSource(strings = {"node22", "node24", "node26"})
  void sourcelessClassesCanThrowAndSourcelessProgramsRun(String node) throws IOException {
    Txtar.write(
        app,
        """
        -- main.mjs --
        class First {}
        import { execFileSync } from 'node:child_process';
        const none = null;
        for (const make of [() => new (class { static a; m() {} #b = none.x; })(),
            () => class { a; static#b = 1; static ['c'] = none.x(); }, () => class { static{ none.x; } }]) {
          try { make(); } catch (e) { console.log(e.name); }
        }
        console.log(/^class\\s/.test(First), `${execFileSync(`${import.meta.dirname}/${process.argv[2]}`)}`);
        -- tool (executable) --
        #!/usr/bin/env node
        process.stdout.write('tool'); // hush: a program
        """);
    Path executable = Jpkg.build(app, node + "-linux", scratch.resolve("packaged"), "--sourceless");
    assertThat(sandbox.command(executable, "tool").run().succeeded().out())
        .isEqualTo("TypeError\nTypeError\nTypeError\ntrue tool\n");
    assertThat(text(executable).contains("hush:")).isFalse();
  }

  @Test
  void sourcelessFailsAndSaysWhereItCannotWork() throws IOException {
    Path executable = scratch.resolve("packaged");
    Result foreign =
        Jpkg.command("build", app, "-t", "linux-arm64", "-o", executable, "--sourceless").run();
    assertThat(foreign.err()).contains("[sourceless-target]", "linux-arm64");

    Files.writeString(app.resolve("template.js"), "<%= name %>");
    Result broken = Jpkg.command("build", app, "-o", executable, "--sourceless").run();
    assertThat(broken.err()).contains("template.js", "[sourceless-file]");
    assertThat(executable).doesNotExist();
  }

  @Test
  void sourcelessSaysWhatBecomesOfScriptsThatNothingImports() throws IOException {
    Txtar.write(app, "-- .pkgrc --\n{\"assets\": \"page.js\"}\n-- page.js --\n-- plugin.js --\n");
    Result build =
        Jpkg.command("build", app, "-o", scratch.resolve("packaged"), "--sourceless").run();
    assertThat(build.succeeded().err())
        .containsPattern("page.js: .*\\[source-in-assets]")
        .containsPattern("plugin.js: .*\\[unreached-bytecode]");
  }

  @Test
  void anEntryThatDoesNotCompileIsAWarning() throws IOException {
    Files.writeString(app.resolve("main.mjs"), "render(<App />);");
    Result build = Jpkg.command("build", app, "-o", scratch.resolve("packaged")).run();
    assertThat(build.succeeded().err())
        .containsPattern("warning: main.mjs: Node can't compile.*\\[entry-syntax]");
  }

  @Test
  void bakedOptionsApplyAndAnUnknownOneFailsTheBuild() throws IOException {
    Path executable = EvalApp.build(scratch.resolve("eval"), "--options", "expose-gc");
    String code = "log(typeof gc, process.execArgv, exec(process.execPath, ['-p', 'typeof gc']))";
    assertThat(sandbox.command(executable, code).run().succeeded().out())
        .isEqualTo("function [ '--expose-gc' ] function\n");

    Result refused =
        Jpkg.command("build", app, "-o", executable, "--options", "expose-gcc", "--no-bytecode")
            .run();
    assertThat(refused.exit()).isNotZero();
    assertThat(refused.err()).contains("bad option: --expose-gcc [bad-node-option]");
  }
}
