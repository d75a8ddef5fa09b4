package jpkg.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Running;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The two tools for what no scanner sees: {@code jpkg check} and {@code --strict}. */
class CheckIT {
  @TempDir Path scratch;

  @Test
  void namesWhatACommandLacksAndPassesOnceItsLineIsAdded() throws IOException {
    Path app =
        Txtar.write(
            scratch.resolve("my app"),
            """
        -- package.json --
        {"name": "app", "bin": "main.js"}
        -- .gitignore --
        texts
        *.txt
        -- main.js --
        const fs = require('fs'), { Worker } = require('worker_threads');
        const text = (name) => [__dirname, 'stxet'.split('').reverse().join(''), name].join('/');
        console.log(fs.readFileSync(text('[é].md'), 'utf8')), fs.existsSync(text('unread.md'));
        fs.promises.readFile(text('promised.md')).then(() => new Worker(text('worker.js')));
        for (const input of process.argv.slice(2)) fs.readFileSync(require('path').resolve(input));
        fs.writeFileSync('out.txt', ''), fs.readFileSync(require('path').resolve('out.txt'));
        -- texts/[é].md --
        hello
        -- texts/promised.md --
        -- texts/unread.md --
        -- texts/worker.js --
        require('child_process').fork(__dirname + '/child.mjs');
        -- texts/child.mjs --
        console.log('child');
        -- input.txt --
        """);
    Path executable = Jpkg.build(app, "host", scratch.resolve("app"));

    Result lacking = Jpkg.command("check", executable, app, "--", "input.txt").run();
    assertThat(lacking.exit()).isEqualTo(1);
    assertThat(lacking.err())
        .contains("texts/[é].md", "texts/promised.md", "texts/worker.js", "texts/child.mjs")
        .doesNotContain("unread.md", "input.txt", "out.txt");

    String line =
        Pattern.compile("\"pkg\": .*")
            .matcher(lacking.err())
            .results()
            .findFirst()
            .orElseThrow()
            .group();
    Files.writeString(
        app.resolve("package.json"), "{\"name\": \"app\", \"bin\": \"main.js\", " + line + "}");
    Jpkg.build(app, "host", executable);
    assertThat(Jpkg.command("check", executable, "--", "input.txt").in(app).run().succeeded().out())
        .contains("holds every file");
    assertThat(Sandbox.in(scratch).command(executable).run().succeeded().out())
        .isEqualTo("hello\n\nchild\n");
  }

  @Test
  void stopsAServerOnASignalAndThenReports() throws IOException, InterruptedException {
    Path app =
        Txtar.write(
            scratch.resolve("server"),
            """
        -- package.json --
        {"name": "site", "scripts": {"start": "SHELF=texts TOOL=helper node server.js"}, "devDependencies": {"helper": "^1.0.0"}}
        -- .gitignore --
        texts
        uploads
        local.json
        -- uploads/me.png --
        -- config/local.json --
        -- .env --
        TOKEN=1
        -- server.js --
        const fs = require('fs');
        fs.readFileSync([process.env.SHELF, 'page.md'].join('/'));
        fs.readFileSync(['', 'env'].join('.'));
        fs.readFileSync('uploads/me.png'), fs.readFileSync('config/local.json');
        require(process.env.TOOL);
        console.log('ready');
        setTimeout(() => {}, 120_000);
        -- texts/page.md --
        -- node_modules/helper/package.json --
        {"name": "helper", "version": "1.0.0"}
        -- node_modules/helper/index.js --
        """);
    Path executable = Jpkg.build(app, "host", scratch.resolve("site"));

    Running check = Jpkg.command("check", executable, app).start();
    while (check.process().isAlive() && !check.out().contains("ready")) {
      Thread.sleep(50);
    }
    check.process().destroy();
    Result result = check.await();

    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.err())
        .contains(
            "\"assets\": [\"texts/page.md\"]", "\"helper\": \"^1.0.0\"", "stays out as a secret")
        .containsSubsequence("stay out as your data", "config/local.json", "uploads/me.png");
  }

  @Test
  void aStandaloneServerFindsWhatTheBuildPlacesBesideIt() throws IOException {
    Path app =
        Txtar.write(
            scratch.resolve("site"),
            """
        -- package.json --
        {"name": "site", "dependencies": {"next": "1"}}
        -- .gitignore --
        .next
        -- public/robots.txt --
        robots
        -- .next/required-server-files.json --
        {}
        -- .next/static/css/a.css --
        styles
        -- .next/standalone/.next/BUILD_ID --
        -- .next/standalone/server.js --
        const fs = require('fs');
        process.chdir(__dirname);
        for (const file of ['public/robots.txt', '.next/static/css/a.css']) console.log(fs.readFileSync(file, 'utf8').trim());
        fs.writeFileSync('public/written.txt', '');
        """);
    Path executable = Jpkg.build(app, "host", scratch.resolve("site-server"));

    assertThat(Jpkg.command("check", executable, app).run().succeeded().out())
        .startsWith("robots\nstyles\n");
    assertThat(app.resolve(".next/standalone/.next/static")).doesNotExist();
    assertThat(app.resolve(".next/standalone/public")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({"LANG, de-DE unset", "LC_ALL, de-DE de_DE.UTF-8"})
  void hooksAndTheAppGetTheUsersLocale(String variable, String seen) throws IOException {
    Path app =
        Txtar.write(
            scratch.resolve("app"),
            """
      -- package.json --
      {"name": "a", "pkg": {"preBuild": "echo hook ${LC_ALL-unset} ${JPKG_USER_LC_ALL-gone}"}}
      -- index.js --
      console.log(Intl.DateTimeFormat().resolvedOptions().locale, process.env.LC_ALL ?? 'unset');
      """);
    Path output = scratch.resolve("a");
    Result built =
        Jpkg.command("build", app, "-o", output).unset("LC_ALL").env(variable, "de_DE.UTF-8").run();
    assertThat(built.succeeded().err())
        .contains("hook " + seen.substring("de-DE ".length()) + " gone");
    Result checked =
        Jpkg.command("check", output, app).unset("LC_ALL").env(variable, "de_DE.UTF-8").run();
    assertThat(checked.succeeded().out()).startsWith(seen + "\n");
  }

  @Test
  void anAppCalledCheckNeedsItsPath() throws IOException {
    Txtar.write(scratch, "-- check/index.js --\nconsole.log(1);\n");
    assertThat(Jpkg.command("check", "-t", "host").in(scratch).run().exit()).isEqualTo(2);
    assertThat(
            Jpkg.command("./check", "-t", "host", "--dry-run").in(scratch).run().succeeded().out())
        .contains("Would write");
    assertThat(Jpkg.command("check", "nothing").in(scratch).run().err())
        .contains("there is no such file");
  }

  @Test
  void aStrictBuildFailsOnAWarningAndWritesNothing() throws IOException {
    Path app =
        Txtar.write(
            scratch.resolve("app"),
            "-- package.json --\n{\"name\": \"a\", \"pkg\": {\"asets\": []}}\n-- index.js --\n");
    Path output = scratch.resolve("a");
    Result strict = Jpkg.command("build", app, "-o", output, "--strict").run();
    assertThat(strict.exit()).isEqualTo(1);
    assertThat(strict.err()).contains("warning: ", "--strict allows no warning");
    assertThat(output).doesNotExist();
    assertThat(Jpkg.command("build", app, "-o", output, "--strict", "--dry-run").run().exit())
        .isEqualTo(1);

    Files.writeString(app.resolve("package.json"), "{\"name\": \"a\"}");
    assertThat(Jpkg.build(app, "host", output, "--strict")).exists();
  }
}
