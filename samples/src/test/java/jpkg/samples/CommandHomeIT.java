package jpkg.samples;

import static jpkg.samples.HomeApp.filesIn;
import static jpkg.samples.HomeApp.printed;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.Trees;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a command writes beside its code, in two versions that differ in data/note.txt. */
class CommandHomeIT {
  private static final String COUNT =
      """
      const [inside, beside] = [`${__dirname}/data/empty`, `${__dirname}/../eval-data`];
      fs.appendFileSync(inside, 'x');
      fs.mkdirSync(beside, { recursive: true });
      fs.appendFileSync(`${beside}/log`, 'y');
      log(fs.readFileSync(inside, 'utf8'), fs.readFileSync(`${beside}/log`, 'utf8'));
      """;

  @TempDir static Path built;

  @TempDir Path scratch;
  private Sandbox sandbox;
  private Path home;

  @BeforeAll
  static void build() throws IOException {
    for (String kind : List.of("plain", "native")) {
      Path app = EvalApp.write(built.resolve(kind));
      if (kind.equals("native")) {
        Files.copy(Path.of("/bin/cat"), app.resolve("cat"));
      }
      Jpkg.build(app, "host", built.resolve(kind + 1));
      Files.writeString(app.resolve("data/note.txt"), "note 2");
      Jpkg.build(app, "host", built.resolve(kind + 2));
    }
  }

  @BeforeEach
  void newMachine() throws IOException {
    sandbox = Sandbox.in(scratch.toRealPath());
    home = sandbox.home().resolve(".local/share/jpkg-apps/eval-app");
  }

  private Command start(String version, String code) {
    return sandbox.command(built.resolve(version), code);
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "native"})
  void writesAreKeptByEachVersionInTurn(String kind) throws IOException {
    assertThat(printed(start(kind + 1, "log(fs.readdirSync(`${__dirname}/data`).join())")))
        .isEqualTo("empty,note.txt");
    assertThat(home).as("before the first write").doesNotExist();
    String show =
        "log(exec('/bin/cat', [note]), fs.readFileSync(note, 'utf8').trim(), __dirname.includes('/.'));";
    assertThat(printed(start(kind + 1, COUNT + show))).isEqualTo("x y\na note a note false");
    assertThat(printed(start(kind + 2, COUNT + show).env("JPKG_APP_HOME", scratch)))
        .isEqualTo("xx yy\nnote 2 note 2 false");
    assertThat(printed(start(kind + 1, COUNT + show))).isEqualTo("xxx yyy\na note a note false");
    assertThat(filesIn(home)).contains("app/data/empty", "eval-data/log");
    assertThat(sandbox.cwd()).isEmptyDirectory();
  }

  @Test
  void aRunningVersionReadsItsOwnFileAfterAnotherHasStarted() throws IOException {
    String code =
        """
        fs.closeSync(fs.openSync(note, 'r+'));
        log(exec(process.argv[3], ['log(fs.readFileSync(note, "utf8"))']), fs.readFileSync(note, 'utf8').trim());
        """;
    assertThat(printed(start("plain1", code).args(built.resolve("plain2"))))
        .isEqualTo("note 2 a note");
  }

  @Test
  void workersChildrenAndProgramsShareWhatItWrites() throws IOException {
    String code =
        """
        const folder = fs.mkdtempSync(`${__dirname}/job-`);
        fs.writeFileSync(`${folder}/package.json`, '{"type": "module"}');
        fs.writeFileSync(`${folder}/job.js`, 'import late from "../late.mjs"; console.log(late, import.meta.dirname === process.argv[2])');
        process.chdir(folder);
        log(process.cwd() === folder, fs.realpathSync.native('.') === folder, folder.startsWith('/snapshot/app/'));
        log(exec(process.execPath, ['job.js', folder]), sh('/bin/cat ../data/note.txt'));
        new (require('worker_threads').Worker)(`${folder}/job.js`, { argv: [folder] });
        """;
    assertThat(printed(start("plain1", code)))
        .isEqualTo("true true true\nlate true a note\nlate true");
  }

  @Test
  void aLinkAndANewFolderHaveTheAppsPathsAndServePrograms() throws IOException {
    String code =
        """
        fs.symlinkSync(`${__dirname}/data`, `${__dirname}/current`);
        log(fs.readlinkSync(`${__dirname}/current`), fs.mkdirSync(`${__dirname}/a/b`, { recursive: true }));
        log(sh('/bin/cat current/note.txt', { cwd: __dirname }));
        """;
    assertThat(printed(start("plain1", code)))
        .isEqualTo("/snapshot/app/data /snapshot/app/a\na note");
  }

  @Test
  void nodesOwnSqliteWritesThere() throws IOException {
    String code =
        """
        const db = new (require('node:sqlite').DatabaseSync)(`${__dirname}/data/empty`);
        db.exec('create table if not exists t (n); insert into t values (1)');
        log(db.prepare('select count(*) n from t').get().n);
        """;
    assertThat(printed(start("plain1", code))).isEqualTo("1");
    assertThat(printed(start("plain2", code))).isEqualTo("2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "native"})
  void aHomeThatOthersCanWriteIsPassedOver(String kind) throws IOException {
    Txtar.write(home, "-- app/data/note.txt --\nplanted");
    Files.setPosixFilePermissions(home, PosixFilePermissions.fromString("rwxrwxrwx"));
    Result result = start(kind + 1, "log(fs.readFileSync(note, 'utf8').trim());" + COUNT).run();
    assertThat(result.out()).isEqualTo("a note\n");
    assertThat(result.err()).contains(home + " is passed over", "EROFS");
  }

  @Test
  void aScopeIsAFolderAndAPackageWithNoNameHasNoHome() throws IOException {
    Path app = EvalApp.write(scratch);
    String write = "try { fs.writeFileSync(`${__dirname}/../new`, '') } catch (e) { log(e.code) }";
    Files.writeString(app.resolve("package.json"), "{\"bin\": \"main.js\"}");
    assertThat(printed(sandbox.command(Jpkg.build(app, "host", scratch.resolve("a")), write)))
        .isEqualTo("EROFS");
    Files.writeString(
        app.resolve("package.json"), "{\"name\": \"@acme/a:b\", \"bin\": \"main.js\"}");
    assertThat(printed(sandbox.command(Jpkg.build(app, "host", scratch.resolve("b")), write)))
        .isEmpty();
    assertThat(home.resolveSibling("@acme/a%3ab/new")).exists();
  }

  @ParameterizedTest
  @ValueSource(strings = {"cache-first", "cache-stamped"})
  void whatAnEarlierReleaseLeftInTheCacheIsTakenOverOnce(String sample) throws IOException {
    Path old =
        HomeApp.writeStored(
            sample, sandbox.home().resolve(".cache/jpkg-apps/eval-app/" + "a".repeat(20)));
    if (sample.equals("cache-stamped")) {
      Files.createDirectory(old.resolve("settled"));
      for (String file : List.of("app/main.js", "app/package.json")) {
        Files.setLastModifiedTime(
            old.resolve(file), FileTime.from(Instant.ofEpochSecond(499_162_500)));
      }
    }
    Files.setLastModifiedTime(
        old.resolve("app/data"), FileTime.from(Instant.now().minusSeconds(9)));
    String show = "log(fs.existsSync(`${__dirname}/app.db`), fs.readFileSync(note, 'utf8').trim())";
    Result first = start("native1", show).run().succeeded();
    assertThat(first.out()).isEqualTo("true changed\n");
    assertThat(first.err()).contains(old + " to " + home);
    assertThat(filesIn(home)).containsExactly("app/app.db", "app/data/note.txt");
    Trees.delete(home);
    assertThat(printed(start("native1", show))).isEqualTo("false a note");
  }

  @Test
  @Tag("platforms")
  void underWine() throws IOException {
    Path packaged =
        Jpkg.build(EvalApp.write(scratch), "node24-win-x64", scratch.resolve("app.exe"));
    // Wine sets the user's folders itself.
    String start =
        "cp.spawnSync(process.execPath, [process.argv[3]], { env: { ...process.env, APPDATA: process.argv[4] }, stdio: 'inherit' })";
    Command count =
        sandbox.wine(packaged, start, COUNT, Sandbox.windowsPath(scratch.resolve("data")));
    assertThat(printed(count)).isEqualTo("x y");
    assertThat(printed(count)).isEqualTo("xx yy");
    assertThat(filesIn(scratch.resolve("data/jpkg-apps/eval-app")))
        .containsExactly("app/data/empty", "eval-data/log");
  }
}
