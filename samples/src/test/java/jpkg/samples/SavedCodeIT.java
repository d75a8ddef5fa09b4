package jpkg.samples;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Running;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The code cache that an executable saves on the user's machine. */
class SavedCodeIT {
  private static final String APP =
      """
      -- package.json --
      {"name": "saving", "bin": "main.js"}
      -- main.js --
      const { Worker } = require('node:worker_threads');
      const steps = {
        a: () => load('a.js').run(),
        aRarely: () => load('a.js').rarely(),
        b: async () => (await import(named('b.mjs'))).run(),
        bRarely: async () => (await import(named('b.mjs'))).rarely(),
        typeless: () => load('typeless.js').run(),
        tiny: () => load('tiny.js').run(),
        broken: () => { try { load('broken.js'); } catch (e) { return e.name; } },
        where: async () => `${/\\/.*/.exec(load('a.js').where())} ${(await import(named('b.mjs'))).where()}`,
        worker: () => new Promise((done) => new Worker(named('worker.js')).on('message', done)),
        work: () => { const { user, system } = process.cpuUsage(); while (process.cpuUsage().user < 2.5 * (user + system)); },
        serve: () => void setInterval(() => {}, 1000),
        exit: () => process.exit(7),
        mock: () => { process.uptime = null; globalThis.process = {}; },
      };
      const named = (name) => [__dirname, name].join('/');
      const load = (name) => require(named(name));
      (async () => {
        for (const step of process.argv.slice(2)) {
          const answer = await steps[step]();
          if (answer !== undefined) require('node:fs').writeSync(1, `${answer} `);
        }
      })();
      -- a.js --
      exports.run = () => 'a:built';
      exports.rarely = () => 'rare:built';
      exports.where = () => new Error().stack.split('\\n')[1]; // %1$s
      -- b.mjs --
      export const run = () => 'b:built';
      export const rarely = () => 'rare:built';
      export const where = () => import.meta.url; // %1$s
      -- typeless.js --
      export const run = () => 'typeless:built'; // %1$s
      -- tiny.js --
      exports.run = () => 'tiny:built';
      -- broken.js --
      not a script // %1$s
      -- worker.js --
      const run = () => 'worker:built'; // %1$s
      require('node:worker_threads').parentPort.postMessage(run());
      """
          .formatted("worth a cache ".repeat(1500));

  /**
   * An executable, and a twin whose sources say "fresh" for "built". The twin's output tells
   * whether a function came from the first one's cache.
   */
  private record Twins(Path original, Path edited) {
    static Twins build(String target, String hostCpu) throws IOException {
      Path original = shared.resolve(target + "-on-" + hostCpu);
      Jpkg.command("build", shared.resolve("app"), "--targets", target, "--output", original)
          .env("JPKG_JAVA_OPTIONS", "-Dos.arch=" + hostCpu)
          .run()
          .succeeded();
      Path edited = Files.copy(original, Path.of(original + "-edited"));
      String text = Files.readString(original, ISO_8859_1);
      return new Twins(
          original, Files.writeString(edited, text.replace(":built'", ":fresh'"), ISO_8859_1));
    }
  }

  @TempDir static Path shared;
  static Twins cross;

  @TempDir Path scratch;
  Sandbox sandbox;

  @BeforeAll
  static void build() throws IOException {
    Txtar.write(shared.resolve("app"), APP);
    cross = Twins.build("node24-linux-x64", "aarch64");
  }

  @BeforeEach
  void makeSandbox() throws IOException {
    sandbox = Sandbox.in(scratch);
  }

  private Command start(Path executable, String steps) {
    return sandbox.command(executable, (Object[]) steps.split(" ")).env("NODE_NO_WARNINGS", 1);
  }

  private static String output(Command command) throws IOException {
    Result result = command.run().succeeded();
    assertThat(result.err()).isEmpty();
    return result.out().strip();
  }

  private String run(Path executable, String steps) throws IOException {
    return output(start(executable, steps));
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).toList();
    }
  }

  private Path theFile() throws IOException {
    List<Path> files = filesIn(sandbox.home());
    assertThat(files).hasSize(1);
    return files.get(0);
  }

  @ParameterizedTest
  @ValueSource(ints = {22, 24, 26})
  void oneFileGathersWhatEachCommandAndWorkerRan(int node) throws IOException {
    Twins app = node == 24 ? cross : Twins.build("node" + node + "-linux-x64", "aarch64");
    run(app.original(), "a tiny broken");
    run(app.original(), "b typeless worker");
    assertThat(run(app.edited(), "a b tiny typeless worker broken"))
        .isEqualTo("a:built b:built tiny:fresh typeless:built worker:built SyntaxError");
    assertThat(run(app.original(), "where"))
        .isEqualTo("/snapshot/app/a.js:3:23) file:///snapshot/app/b.mjs");
    assertThat(Files.readString(theFile(), ISO_8859_1)).containsPattern("\"main \\d+\":");

    Files.delete(theFile());
    run(app.original(), "a b");
    run(app.original(), "aRarely bRarely work");
    FileTime saved = Files.getLastModifiedTime(theFile());
    assertThat(run(app.edited(), "aRarely bRarely"))
        .as("a longer run adds its functions")
        .isEqualTo("rare:built rare:built");
    assertThat(Files.getLastModifiedTime(theFile())).as("nothing new").isEqualTo(saved);
  }

  @Test
  void onlyWhatRanIsCompiled() throws IOException {
    run(cross.original(), "a b");
    assertThat(run(cross.edited(), "a aRarely b bRarely"))
        .isEqualTo("a:built rare:fresh b:built rare:fresh");
  }

  @Test
  void aNativeBuildSavesWhatItCouldNotSeeIfThatIsWorthAFile() throws IOException {
    Twins app = Twins.build("node24-linux-x64", "amd64");
    assertThat(run(app.original(), "tiny")).isEqualTo("tiny:built");
    assertThat(sandbox.home()).isEmptyDirectory();
    run(app.original(), "a b");
    assertThat(run(app.edited(), "a b")).isEqualTo("a:built b:built");
    assertThat(Files.readString(theFile(), ISO_8859_1)).doesNotContain("\"main ");
  }

  @Test
  void processExitSavesAndKeepsItsCode() throws IOException {
    assertThat(start(cross.original(), "a exit").run().exit()).isEqualTo(7);
    assertThat(run(cross.edited(), "a")).isEqualTo("a:built");
  }

  @Test
  void anAppThatReplacesProcessStillSavesAndExitsCleanly() throws IOException {
    assertThat(run(cross.original(), "a mock")).isEqualTo("a:built");
    assertThat(run(cross.edited(), "a")).isEqualTo("a:built");
  }

  @Test
  void aServerSavesBeforeItIsKilled() throws Exception {
    Running server = start(cross.original(), "a serve").start();
    try {
      Instant limit = Instant.now().plusSeconds(60);
      while (!holdsSavedCode() && Instant.now().isBefore(limit)) {
        Thread.sleep(100);
      }
    } finally {
      server.process().destroyForcibly().waitFor();
    }
    assertThat(run(cross.edited(), "a")).isEqualTo("a:built");
  }

  private boolean holdsSavedCode() {
    String[] versions = sandbox.home().resolve(".cache/jpkg-apps/saving").toFile().list();
    if (versions == null || versions.length == 0) {
      return false;
    }
    Path version = sandbox.home().resolve(".cache/jpkg-apps/saving").resolve(versions[0]);
    return version.toFile().list((folder, name) -> name.startsWith("code-")).length > 0;
  }

  @Test
  void racingFirstStartsLeaveOneGoodFile() throws IOException {
    var starts = new ArrayList<Running>();
    for (int i = 0; i < 6; i++) {
      starts.add(start(cross.original(), i % 2 == 0 ? "a b" : "b a").start());
    }
    for (Running running : starts) {
      assertThat(running.await().succeeded().out()).contains("a:built", "b:built");
    }
    assertThat(theFile()).isNotEmptyFile();
    assertThat(run(cross.edited(), "a b")).isEqualTo("a:built b:built");
  }

  @Test
  void aFullDiskLeavesTheFileAsItWas() throws IOException {
    run(cross.original(), "a");
    byte[] before = Files.readAllBytes(theFile());
    String limited = "ulimit -f 16 && exec \"$0\" b";
    assertThat(output(sandbox.command(Path.of("/bin/sh"), "-c", limited, cross.original())))
        .isEqualTo("b:built");
    assertThat(theFile()).hasBinaryContent(before);
  }

  @Test
  void aDamagedFileIsNeverRunAndIsMended() throws IOException {
    run(cross.original(), "a");
    Path file = theFile();
    byte[] good = Files.readAllBytes(file);
    String text = new String(good, ISO_8859_1);
    int literal = text.indexOf("a:built");
    var random = new Random(1);
    var noise = new byte[good.length];
    random.nextBytes(noise);
    byte[] zeroed = good.clone();
    Arrays.fill(zeroed, text.indexOf("]}") + 40, zeroed.length, (byte) 0);

    for (byte[] damaged :
        List.of(
            text.replace("a:built", "a:wrong").getBytes(ISO_8859_1),
            text.replaceFirst(":\\[0,", ":[8,").getBytes(ISO_8859_1),
            Arrays.copyOf(good, literal),
            Arrays.copyOf(good, 5),
            new byte[good.length],
            new byte[0],
            zeroed,
            noise)) {
      Files.write(file, damaged);
      assertThat(run(cross.edited(), "a")).isEqualTo("a:fresh");
      assertThat(run(cross.original(), "a")).as("from the mended file").isEqualTo("a:fresh");
    }
  }

  @Test
  void anotherBuildsFileIsNeverRun() throws IOException {
    Path other = Txtar.write(scratch.resolve("other"), APP.replace(":built'", ":other'"));
    Path executable = scratch.resolve("packaged");
    Jpkg.command("build", other, "--targets", "node24-linux-x64", "--output", executable)
        .env("JPKG_JAVA_OPTIONS", "-Dos.arch=aarch64")
        .run()
        .succeeded();
    run(executable, "a");
    Path foreign = Files.move(theFile(), scratch.resolve("foreign"));
    run(cross.original(), "a");
    Files.write(theFile(), Files.readAllBytes(foreign));
    assertThat(run(cross.edited(), "a")).isEqualTo("a:fresh");
  }

  @Test
  void aFolderThatOthersCanWriteToIsNotUsed() throws IOException {
    run(cross.original(), "a");
    Files.setPosixFilePermissions(
        theFile().getParent(), PosixFilePermissions.fromString("rwxrwxrwx"));
    Path temporary = Files.createDirectory(scratch.resolve("tmp"));
    assertThat(output(start(cross.edited(), "a").env("TMPDIR", temporary))).isEqualTo("a:fresh");
    assertThat(filesIn(temporary)).hasSize(1);
  }

  @Test
  void theNamedCacheComesFirstAndNoneIsNeeded() throws IOException {
    output(start(cross.original(), "a").env("JPKG_APP_CACHE", "named"));
    assertThat(filesIn(sandbox.cwd().resolve("named/saving"))).hasSize(1);
    assertThat(sandbox.home()).isEmptyDirectory();

    Path noFolder = Files.createFile(scratch.resolve("file"));
    assertThat(output(start(cross.edited(), "a").env("HOME", noFolder).env("TMPDIR", noFolder)))
        .isEqualTo("a:fresh");
  }

  @Test
  void savingClearsAwayOnlyWhatJpkgLeft() throws IOException {
    run(cross.original(), "a");
    Path version = theFile().getParent();
    Files.delete(theFile());
    Path unused = version.resolveSibling("0".repeat(20));
    Path draft = leftBehind(version.resolve("draft-12-34"));
    // The first release kept a folder of files, one for each module.
    Path firstRelease = leftBehind(version.resolve("code-1234/7.commonjs"));
    Path unusedCode = leftBehind(unused.resolve("code-5678"));
    Path notes = leftBehind(unused.resolve("app/notes.txt"));
    Files.setLastModifiedTime(unused, Files.getLastModifiedTime(notes));

    assertThat(run(cross.edited(), "a")).isEqualTo("a:fresh");
    assertThat(filesIn(sandbox.home()))
        .contains(firstRelease, notes)
        .doesNotContain(draft, unusedCode);
  }

  private static Path leftBehind(Path file) throws IOException {
    Files.createDirectories(file.getParent());
    FileTime longAgo = FileTime.from(Instant.now().minus(Duration.ofDays(40)));
    return Files.setLastModifiedTime(Files.writeString(file, "left behind"), longAgo);
  }
}
