package jpkg.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import jpkg.internal.fetch.Platform;
import jpkg.samples.harness.Apps;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.StockNode;
import jpkg.samples.harness.Trees;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The npm package, installed as a user would into an empty folder. */
class NpmPackageIT {
  private static Path repository;
  private static Path installedFromTarball;

  @TempDir Path scratch;

  @BeforeAll
  static void packAndInstall(@TempDir Path folder) throws IOException {
    repository = commitWorkingTree(folder.resolve("jpkg"));
    String tarball =
        npm(repository, "pack", "--silent", "--pack-destination", folder).succeeded().out().strip();
    installedFromTarball = Files.createDirectory(folder.resolve("user"));
    npm(installedFromTarball, "install", folder.resolve(tarball)).succeeded();
  }

  @Test
  void fromATarball() throws IOException {
    assertBuildsHello(installedFromTarball);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--ignore-scripts=false", "--ignore-scripts=true"})
  void fromGit(String scripts) throws IOException {
    Path user = Files.createDirectory(scratch.resolve("user"));
    npm(user, "install", "--allow-git=all", scripts, "git+file://" + repository).succeeded();
    assertBuildsHello(user);
  }

  @Test
  void execTakesArguments() throws IOException {
    Path hello = Apps.install("hello", scratch.resolve("hello"));
    script(
            """
            -- build.cjs --
            require('jpkg').exec(['hello', '-t', 'node24', '--public', '-o', 'out']);
            """)
        .run()
        .succeeded();
    Trees.delete(hello);
    assertThat(outputOf(scratch.resolve("out"))).isEqualTo("Hello, world!\n");
  }

  @Test
  void execTakesOptionsAndItsHooksBeatTheConfiguration() throws IOException {
    Result built =
        script(
                """
                -- build.mjs --
                import fs from 'node:fs';
                import path from 'node:path';
                import { exec } from 'jpkg';
                const calls = [];
                await exec({
                  input: 'build',
                  targets: ['node24'],
                  output: 'out',
                  bakeOptions: ['expose-gc'],
                  compress: 'GZip',
                  public: true,
                  async preBuild() {
                    await fs.promises.writeFile('build/made.js', 'module.exports = "made";');
                    calls.push('preBuild');
                  },
                  transform(file, contents) {
                    if (path.basename(file) === 'main.js') return `${contents}`.replace('WORD', 'süß');
                  },
                  postBuild: (output) => calls.push(output === path.resolve('out') && fs.existsSync(output)),
                });
                console.log(calls);
                -- build/package.json --
                {"name": "app", "bin": "main.js", "pkg": {"preBuild": "exit 3", "assets": "*.txt"}}
                -- build/main.js --
                const note = require('fs').readFileSync([__dirname, 'note.txt'].join('/'), 'utf8');
                console.log(require('./made.js'), 'WORD', typeof gc, note.trim());
                -- build/note.txt --
                noted
                """)
            .run();
    assertThat(built.succeeded().out()).endsWith("[ 'preBuild', true ]\n");
    assertThat(outputOf(scratch.resolve("out"))).isEqualTo("made süß function noted\n");
  }

  @Test
  void execRejectsAndTheProcessGoesOn() throws IOException {
    Result result =
        script(
                """
                -- build.mjs --
                import fs from 'node:fs';
                import { exec } from 'jpkg';
                const fail = (request) => exec(request).then(() => ({ message: 'resolved' }), (error) => error);
                const app = { input: 'main.js', targets: 'node24', output: 'out', public: true };
                const thrown = new Error('no licence key');
                const errors = [
                  await fail({ ...app, input: 'absent.js' }),
                  await fail({ ...app, public: 'yes' }),
                  await fail({ ...app, preBuild() { throw thrown; } }),
                  await fail({ ...app, preBuild: 'exit 41' }),
                  await fail({ ...app, transform: () => 7 }),
                ];
                fs.writeFileSync('messages', errors.map((error) => error.message.replaceAll('\\n', ' ')).join('\\n'));
                console.log(errors[2].cause === thrown);
                -- main.js --
                console.log('never built');
                """)
            .run();
    assertThat(result.succeeded().out()).endsWith("true\n");
    assertThat(Files.readAllLines(scratch.resolve("messages")))
        .zipSatisfy(
            List.of("absent.js", "\"public\" must be a boolean", "no licence key", "41", "number"),
            (message, cause) -> assertThat(message).contains(cause));
    assertThat(scratch.resolve("out")).doesNotExist();
  }

  @Test
  void saysWhenJavaIsMissing() throws IOException {
    Result result = withoutJava(installedFromTarball, "--version").run();
    assertThat(result.err())
        .startsWith("error: jpkg needs Java 17 or later, and java was not found");
    assertThat(result.exit()).isEqualTo(2);
  }

  @Test
  void saysWhenJavaIsTooOld() throws IOException {
    Txtar.write(
        scratch,
        """
        -- jdk/bin/java (executable) --
        #!/bin/sh
        [ "$1" = -version ] || exit 1
        echo 'openjdk version "1.8.0_402"' >&2
        """);
    Result result =
        withoutJava(installedFromTarball).env("JAVA_HOME", scratch.resolve("jdk")).run();
    assertThat(result.err()).contains("needs Java 17 or later", "is Java 8");
    assertThat(result.exit()).isEqualTo(2);
  }

  @Test
  void prefersTheExecutableForItsPlatform() throws IOException {
    Path user = Trees.copy(installedFromTarball, scratch.resolve("user"));
    Platform host = Platform.host();
    Txtar.write(
        user.resolve(
            "node_modules/jpkg/npm/native/" + host.os().nodeName() + "-" + host.arch().token()),
        """
        -- jpkg (executable) --
        #!/bin/sh
        printf '[%s]' "$@"
        exit 1
        """);
    Result result = withoutJava(user, "two words", "$(id)").run();
    assertThat(result.out() + result.err()).isEqualTo("[two words][$(id)]");
    assertThat(result.exit()).isEqualTo(1);
  }

  private void assertBuildsHello(Path user) throws IOException {
    Path hello = Apps.SAMPLES.resolve("hello");
    Path output = scratch.resolve("out");
    npm(user, "exec", "--no", "--", "jpkg", "build", hello, "--output", output).succeeded();
    assertThat(outputOf(output)).isEqualTo("Hello, world!\n");
  }

  private String outputOf(Path executable) throws IOException {
    return Sandbox.in(scratch).command(executable).run().succeeded().out();
  }

  /** Writes a project that has jpkg installed, and runs its first file. */
  private Command script(String txtar) throws IOException {
    Txtar.write(scratch, txtar);
    Trees.copy(installedFromTarball.resolve("node_modules"), scratch.resolve("node_modules"));
    return Command.of(StockNode.binary("host"), txtar.split(" ", -1)[1])
        .in(scratch)
        .env("JPKG_RUNTIME_SOURCE", "npm");
  }

  private Command withoutJava(Path user, Object... args) throws IOException {
    return Sandbox.in(scratch)
        .command(StockNode.binary("host"), user.resolve("node_modules/.bin/jpkg"), args);
  }

  private static Result npm(Path folder, Object... args) throws IOException {
    return Command.of("npm", args).in(folder).env("JPKG_RUNTIME_SOURCE", "npm").run();
  }

  /** A repository of this checkout as it stands, with the changes that aren't committed yet. */
  private static Path commitWorkingTree(Path folder) throws IOException {
    String files = git(Jpkg.ROOT, "ls-files", "-z", "--cached", "--others", "--exclude-standard");
    for (String file : files.split("\0", -1)) {
      if (Files.isRegularFile(Jpkg.ROOT.resolve(file))) {
        Files.createDirectories(folder.resolve(file).getParent());
        Files.copy(
            Jpkg.ROOT.resolve(file), folder.resolve(file), StandardCopyOption.COPY_ATTRIBUTES);
      }
    }
    git(folder, "init");
    git(folder, "add", ".");
    git(folder, "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-m", "test");
    return folder;
  }

  private static String git(Path folder, Object... args) throws IOException {
    return Command.of("git", args).in(folder).run().succeeded().out();
  }
}
