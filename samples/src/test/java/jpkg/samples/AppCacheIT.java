package jpkg.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.Trees;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The folder in which an app that has no home puts what native code must see. */
class AppCacheIT {
  private static final String RUN_THE_PROGRAM =
      "log(__dirname); log(exec(`${__dirname}/cat`, [note]))";

  @TempDir static Path built;
  static Path executable;

  @TempDir Path scratch;
  Sandbox sandbox;

  @BeforeAll
  static void build() throws IOException {
    executable = buildWithAProgram(built);
  }

  private static Path buildWithAProgram(Path folder, Object... flags) throws IOException {
    Files.copy(Path.of("/bin/cat"), Files.createDirectories(folder.resolve("app")).resolve("cat"));
    return EvalApp.build(folder, flags);
  }

  @BeforeEach
  void makeSandbox() throws IOException {
    sandbox = Sandbox.in(scratch);
  }

  /** Runs the packed program, and gives the folder that the app lived in. */
  private Path rootOf(Command start) throws IOException {
    List<String> lines = start.run().succeeded().out().lines().toList();
    assertThat(lines.get(1)).isEqualTo("a note");
    assertThat(lines.get(0)).as("where tests may change things").startsWith(scratch + "/");
    return Path.of(lines.get(0));
  }

  private Command homeless(Path program, Object... args) {
    return sandbox.command(program, args).env("XDG_DATA_HOME", "/dev/null");
  }

  private Command start() {
    return homeless(executable, RUN_THE_PROGRAM).env("TMPDIR", scratch);
  }

  @Test
  void anAppWithNativeCodeLivesInAPrivateFolderThatIsFilledOnUse() throws IOException {
    Path root = Path.of(homeless(executable, "log(__dirname)").run().out().strip());
    assertThat(root).doesNotExist();
    assertThat(root.toString()).matches(sandbox.home() + "/.cache/jpkg-apps/eval-app/\\w{20}/app");
    assertThat(rootOf(start())).isEqualTo(root);
    assertThat(root.resolve("say.js")).exists();
    assertThat(Files.getPosixFilePermissions(root.getParent()))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
  }

  @Test
  void aChildWithAnotherEnvironmentHasTheSameRoot() throws IOException {
    String code = "log(exec(process.execPath, [say, 'x'], { env: { HOME: '/dev/null' } }))";
    assertThat(homeless(executable, code).run().succeeded().out()).isEqualTo("said x\n");
  }

  @Test
  void whatAKillOrACleanerLeftIsMended() throws IOException {
    Path root = rootOf(start());
    Path draft = Files.writeString(root.resolveSibling("draft-1-abc"), "half a file");
    Files.setLastModifiedTime(draft, FileTime.fromMillis(0));
    Files.writeString(root.resolve("cat"), "cut short");
    Trees.delete(root.resolve("data"));
    rootOf(start());
    assertThat(draft).doesNotExist();
  }

  @Test
  void theAppCanWorkInItsOwnFolderAndOutliveACleaner() throws IOException {
    String code =
        """
        process.chdir(`${__dirname}/data`);
        log(exec('../cat', ['note.txt']));
        process.chdir(process.env.HOME);
        sh('/bin/rm -r .cache');
        import(`${__dirname}/late.mjs`).then((m) => log(m.default, exec(require.resolve(`${__dirname}/cat`), [note])));
        """;
    assertThat(homeless(executable, code).run().succeeded().out())
        .isEqualTo("a note\nlate a note\n");
  }

  @Test
  void aProgramThatLostItsModeIsMended() throws IOException {
    Path program = rootOf(start()).resolve("cat");
    Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rw-r--r--"));
    rootOf(start());
  }

  @Test
  void theExecutableAndTheCacheMayHaveAnyNameAndBeLinkedTo() throws IOException {
    Path odd = Files.createDirectories(scratch.resolve("it's ü #1 %20 $x"));
    Path link =
        Files.createSymbolicLink(
            scratch.resolve("link"), Files.copy(executable, odd.resolve("node")));
    Path cache =
        Files.createSymbolicLink(
            scratch.resolve("cache"), Files.createDirectory(odd.resolve("cache")));
    String code =
        """
        const quoted = (text) => `'${text.replaceAll("'", "'\\\\''")}'`;
        const late = require('url').pathToFileURL(`${__dirname}/late.mjs`);
        log(sh(`${quoted(process.execPath)} --import ${quoted(late.href)} ${quoted(say)} 1; node ${quoted(say)} 2`));
        log(sh(`${quoted(`${__dirname}/cat`)} ${quoted(note)}`), exec(`${__dirname}/tool.sh`));
        import(late).then((m) => new (require('worker_threads').Worker)(say, { argv: [m.default] }));
        """;
    Command start = homeless(link, code).env("JPKG_APP_CACHE", cache);
    String expected = "said 1\nsaid 2\na note 42\nsaid late\n";
    assertThat(start.run().succeeded().out()).isEqualTo(expected);
    assertThat(start.env("PATH", odd).run().succeeded().out()).isEqualTo(expected);
  }

  @Test
  void aChildOfAReplacedExecutableIsTheNewVersionInAFolderOfItsOwn() throws IOException {
    Path installed = Files.copy(executable, scratch.resolve("installed"));
    Txtar.write(scratch, "-- app/new.txt --\nnew");
    Path next = buildWithAProgram(scratch);
    String code =
        """
        fs.renameSync(process.argv[3], process.execPath);
        const child = 'log(exec(`${__dirname}/cat`, [`${__dirname}/new.txt`]))';
        log(exec(process.execPath, [__filename, child]), fs.existsSync(`${__dirname}/new.txt`), exec(`${__dirname}/cat`, [note]));
        """;
    assertThat(homeless(installed, code, next).run().succeeded().out())
        .isEqualTo("new false a note\n");
  }

  @Test
  void filesGoElsewhereOnceTheFolderIsNoLongerTheUsers() throws IOException {
    // As after process.setuid, which only root could test.
    String code =
        "fs.chmodSync(`${process.env.HOME}/.cache/jpkg-apps`, 0o777); log(exec(`${__dirname}/cat`, [note]))";
    assertThat(homeless(executable, code).env("TMPDIR", scratch).run().succeeded().out())
        .isEqualTo("a note\n");
  }

  @Test
  void aFolderThatOthersCanWriteIsPassedOver() throws IOException {
    Path open = Files.createDirectories(sandbox.home().resolve(".cache/jpkg-apps"));
    Files.setPosixFilePermissions(open, PosixFilePermissions.fromString("rwxrwxrwx"));
    Path root = rootOf(start());
    assertThat(open).isEmptyDirectory();

    Path shared = scratch.resolve(scratch.relativize(root).getName(0));
    assertThat(shared.getFileName().toString()).startsWith("jpkg-apps-");
    Trees.delete(shared);
    Files.createSymbolicLink(shared, sandbox.cwd());
    assertThat(rootOf(start())).as("a folder for this run alone").doesNotExist();
    assertThat(sandbox.cwd()).isEmptyDirectory();
  }

  @Test
  void withNoFolderAtAllOnlyNativeCodeFails() throws IOException {
    Result result = start().env("HOME", "/dev/null").env("TMPDIR", "/dev/null").run();
    assertThat(result.out()).isEqualTo("/snapshot/app\n");
    assertThat(result.err()).contains("Set JPKG_APP_CACHE");
  }

  @Test
  void versionsUnusedForAMonthAreRemoved() throws IOException {
    Path cache = scratch.resolve("cache");
    Path old =
        Files.createDirectories(cache.resolve("eval-app/" + "a".repeat(20) + "/app")).getParent();
    Path recent = Files.createDirectories(old.resolveSibling("b".repeat(20)));
    Files.setLastModifiedTime(old, FileTime.from(Instant.now().minus(Duration.ofDays(31))));
    assertThat(rootOf(start().env("JPKG_APP_CACHE", cache))).startsWith(cache);
    assertThat(old).doesNotExist();
    assertThat(recent).exists();
  }

  @Test
  void cleaningSparesWhatNativeCodeWroteBesideTheCode() throws IOException {
    Path first = rootOf(start());
    Files.writeString(first.resolve("app.db"), "rows");
    Files.writeString(first.resolve("data/empty"), "changed");
    assertThat(rootOf(start()).resolve("data/empty")).hasContent("changed");
    Files.setLastModifiedTime(first.getParent(), FileTime.fromMillis(0));

    Txtar.write(scratch, "-- app/new.txt --\nnew");
    Path second = rootOf(homeless(buildWithAProgram(scratch), RUN_THE_PROGRAM));
    assertThat(second).isNotEqualTo(first);
    assertThat(HomeApp.filesIn(first.getParent())).containsExactly("app/app.db", "app/data/empty");
  }

  @Test
  void aFolderOfTheFirstReleaseLosesOnlyWhatThisBuildHasToo() throws IOException {
    // That release left its files with the time at which it wrote them, like anyone else's.
    String left =
        """
        -- app/data/note.txt --
        a note
        -- app/dropped.js --
        -- app/app.db --
        rows
        -- code-123/4.commonjs --
        -- exec-probe --
        """;
    Path old = Txtar.write(scratch.resolve("cache/eval-app/" + "a".repeat(20)), left);
    Files.setLastModifiedTime(old, FileTime.fromMillis(0));
    rootOf(start().env("JPKG_APP_CACHE", scratch.resolve("cache")));
    assertThat(HomeApp.filesIn(old)).containsExactly("app/app.db", "app/dropped.js");
  }

  @Test
  void aCleanerThatLeavesTheFoldersIsNoticedAtOnce() throws IOException {
    String code =
        """
        const show = () => log(exec(`${__dirname}/cat`, ['data/note.txt'], { cwd: __dirname }));
        show();
        sh('/usr/bin/find "$HOME" -type f -delete');
        show();
        """;
    assertThat(homeless(executable, code).run().succeeded().out()).isEqualTo("a note\na note\n");
  }

  @Test
  void unpackNarrowsWhatIsWritten() throws IOException {
    Path narrowed = buildWithAProgram(scratch, "--unpack", "*.mjs");
    assertThat(HomeApp.printed(homeless(narrowed, RUN_THE_PROGRAM)))
        .isEqualTo("/snapshot/app\na note");
    try (Stream<Path> files = Files.walk(sandbox.home())) {
      assertThat(files.filter(Files::isRegularFile).map(file -> file.getFileName().toString()))
          .containsOnly("cat", "note.txt", "late.mjs", "exec-probe", "node");
    }
  }

  @Test
  @Tag("platforms")
  void aNoexecFolderIsNamedAsTheCause() throws IOException {
    String enter = "mount -t tmpfs -o noexec,mode=700 none \"$JPKG_APP_CACHE\"; exec \"$@\"";
    String load = "process.dlopen({ exports: {} }, `${__dirname}/cat`)";
    for (String code : List.of(RUN_THE_PROGRAM, load)) {
      Result result =
          Command.of("unshare", "-rm", "sh", "-ec", enter, "-", executable, code)
              .env("JPKG_APP_CACHE", sandbox.home())
              .env("XDG_DATA_HOME", "/dev/null")
              .run();
      assertThat(result.exit()).isEqualTo(1);
      assertThat(result.err()).contains("mounted noexec. Set JPKG_APP_CACHE");
    }
  }
}
