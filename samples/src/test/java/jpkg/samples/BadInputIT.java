package jpkg.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Running;
import jpkg.samples.harness.StockNode;
import jpkg.samples.harness.Trees;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each failure names its cause, prints no stack trace, and leaves the earlier output alone. */
class BadInputIT {
  private static final String JAVA = System.getProperty("java.home") + "/bin/java";

  @TempDir Path scratch;
  private Path app;
  private Path output;

  @BeforeEach
  void writeAppAndEarlierOutput() throws IOException {
    Txtar.write(
        scratch,
        """
        -- app/package.json --
        { "name": "app", "bin": "main.js" }
        -- app/main.js --
        console.log(require('fs').readFileSync(require('path').join(__dirname, 'data.txt')));
        -- app/data.txt --
        data
        -- out/app --
        earlier
        """);
    app = scratch.resolve("app");
    output = scratch.resolve("out/app");
  }

  @Test
  void zstdOnAMachineThatTheJarHasNoneFor() throws IOException {
    assertFails(
        build("--compress", "zstd", "--targets", "linux-x64")
            .env("JPKG_JAVA_OPTIONS", "-Dos.arch=s390x"),
        "[no-zstd]",
        "--compress gzip");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --targets amiga            | target "amiga"
          --targets node20-linux     | 22.20+
          --targets ,                | --targets has an empty value
          --compress lzma            | zstd, gzip, none
          --prun                     | Did you mean --prune
          --allow sorce-ships        | Did you mean source-ships?
          --unpack *.none --strict   | [unpack-matches-nothing]
          --runtime data.txt         | data.txt
          --config missing.json      | missing.json
          --output main.js           | main.js: the output is one of the build's inputs
          --output data.txt          | data.txt: the output would overwrite
          --output package.json      | package.json: the output is one of the build's inputs
          """)
  void wrongFlags(String flags, String cause) throws IOException {
    assertFails(build(List.of(flags.split(" "))), cause);
    assertThat(app.resolve("data.txt")).hasContent("data");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          { "name": "app", "bin":                                     | package.json
          [ "app" ]                                                   | package.json
          { "name": "app", "bin": 7 }                                 | bin
          { "name": "app", "bin": "gone.js" }                         | gone.js
          { "name": "app", "bin": "main.js", "pkg": { "assets": 7 } } | assets
          { "bin": "main.js", "pkg": { "preBuild": "exit 3" } }       | preBuild
          { "bin": "main.js", "pkg": { "icon": "a\\u0000" } }          | [bad-path]
          """)
  void wrongManifest(String manifest, String cause) throws IOException {
    Files.writeString(app.resolve("package.json"), manifest);
    assertFails(build(), cause);
  }

  @Test
  void jsonNestedWithoutEnd() throws IOException {
    String nested = "[".repeat(200_000) + "]".repeat(200_000);
    Files.writeString(app.resolve("package.json"), "{\"bin\": \"main.js\", \"x\": " + nested + "}");
    assertFails(build(), "package.json");
  }

  @Test
  void anEntryThatIsALinkToItself() throws IOException {
    Files.delete(app.resolve("main.js"));
    Files.createSymbolicLink(app.resolve("main.js"), Path.of("main.js"));
    assertFails(build(), "main.js");
  }

  @Test
  void aNameThatWindowsCannotHave() throws IOException {
    Files.writeString(app.resolve("12:00.log.txt"), "");
    assertFails(build("--targets", "win", "--offline"), "12:00.log.txt: a name on Windows");
  }

  @ParameterizedTest
  @CsvSource({"linux, 5000000000, 4.3 GB", "win, 2000000000, 1.6 GB"})
  void aPayloadOverTheLimit(String target, long size, String limit) throws IOException {
    sparseFile("huge.bin", size);
    assertFails(build("--targets", target, "--offline"), "huge.bin", "at most " + limit);
  }

  @ParameterizedTest
  @CsvSource({
    "data.txt, data.txt: permission denied [access-denied]",
    "main.js, main.js: it can't be read",
    "node_modules, node_modules: it can't be read"
  })
  void whatTheUserMayNotRead(String name, String cause) throws IOException {
    Files.writeString(
        app.resolve("package.json"), "{\"bin\": \"main.js\", \"dependencies\": {\"a\": \"1\"}}");
    Txtar.write(app, "-- node_modules/a/index.js --\n");
    Files.setPosixFilePermissions(app.resolve(name), Set.of());
    // Root reads everything, until it gives up these two capabilities.
    String bound =
        "[ $(id -u) != 0 ] || set -- setpriv --bounding-set -dac_override,-dac_read_search \"$@\"; exec \"$@\"";
    Command jpkg = Command.of("sh", "-c", bound, "sh", Jpkg.ROOT.resolve("jpkg"));
    assertFails(
        jpkg.args("build", app, "--runtime", StockNode.binary("host"), "--output", output), cause);
  }

  @Test
  void aDiskThatTakesNoMore() throws IOException {
    // A first build leaves nothing else to be written under the limit.
    build("--output", scratch.resolve("first")).run().succeeded();
    Command limited =
        Command.of("sh", "-c", "ulimit -f 20000; exec \"$@\"", "sh", Jpkg.ROOT.resolve("jpkg"));
    assertFails(limited.args("build", app, "--offline", "--output", output), "app: can't write it");
  }

  @Test
  void aFileThatChangesMidBuild() throws IOException {
    Running build = startedLongBuild();
    sparseFile("large.bin", 1);
    assertFailed(build.await(), "large.bin: the file changed during the build");
  }

  @Test
  void anInterruptWhileWriting() throws IOException {
    interrupt(startedLongBuild());
  }

  @Test
  void anInterruptWhileCompiling() throws IOException {
    Files.writeString(app.resolve("main.js"), "exports.f = () => [1, 2];\n".repeat(100_000));
    Path temporary = Files.createDirectory(scratch.resolve("tmp"));
    Running build = build().env("JPKG_JAVA_OPTIONS", "-Djava.io.tmpdir=" + temporary).start();
    awaitFiles(temporary, 1, build);

    interrupt(build);
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void anAccentedNameUnderAPlainJarWithNoLocale() throws IOException {
    Files.writeString(app.resolve("é.txt"), "");
    Command plain =
        Command.of(JAVA, "-jar", Jpkg.JAR, "build", app, "--dry-run").env("LC_ALL", "C");

    assertThat(build("--dry-run").env("LC_ALL", "C").run().succeeded().out()).contains("é.txt");
    if (System.getProperty("os.name").equals("Linux")) {
      assertFails(plain, "[locale-not-utf8]", "LC_ALL=C.UTF-8");
      assertFails(plain.in(Files.createDirectory(scratch.resolve("café"))), "LC_ALL=C.UTF-8");
      assertFails(plain.in(app).args("--output", "café"), "LC_ALL=C.UTF-8");
    } else {
      assertThat(plain.run().succeeded().out()).contains("é.txt");
    }
  }

  /** Returns as soon as the new executable has begun, with most of it still to be written. */
  private Running startedLongBuild() throws IOException {
    sparseFile("large.bin", 200_000_000);
    Running build = build("--no-bytecode", "--compress", "none").start();
    awaitFiles(output.getParent(), 2, build);
    return build;
  }

  private static void awaitFiles(Path folder, int count, Running build) {
    while (folder.toFile().list().length < count && build.process().isAlive()) {
      LockSupport.parkNanos(2_000_000);
    }
  }

  private void interrupt(Running build) throws IOException {
    build.process().destroy();
    Result result = build.await();
    assertThat(result.exit()).isNotZero();
    assertThat(result.err()).doesNotContain("Exception");
    assertOutputUntouched();
  }

  private void sparseFile(String name, long size) throws IOException {
    try (var file = new RandomAccessFile(app.resolve(name).toFile(), "rw")) {
      file.setLength(size);
    }
  }

  private Command build(Object... flags) {
    return Jpkg.command("build", ".", "--output", output, flags).in(app);
  }

  private void assertFails(Command command, String... causes) throws IOException {
    assertFailed(command.run(), causes);
  }

  private void assertFailed(Result result, String... causes) throws IOException {
    assertThat(result.exit()).as("%s", result).isIn(1, 2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err())
        .containsPattern("(?m)^error: ")
        .contains(causes)
        .doesNotContain("Exception", "\tat ", "a bug in jpkg");
    assertOutputUntouched();
  }

  private void assertOutputUntouched() throws IOException {
    assertThat(Trees.list(output.getParent())).containsExactly(output.getParent(), output);
    assertThat(output).hasContent("earlier");
  }
}
