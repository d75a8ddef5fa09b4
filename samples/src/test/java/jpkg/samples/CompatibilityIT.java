package jpkg.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each way in which a packaged app differs from plain Node, as docs/compatibility.md lists them.
 */
class CompatibilityIT {
  @TempDir static Path built;
  static Path executable;

  @TempDir Path scratch;
  Sandbox sandbox;

  @BeforeAll
  static void build() throws IOException {
    executable = EvalApp.build(built);
  }

  @BeforeEach
  void makeSandbox() throws IOException {
    sandbox = Sandbox.in(scratch);
  }

  private Command app(String code) {
    return sandbox.command(executable, code);
  }

  private String runWithoutAHome(String code) throws IOException {
    return HomeApp.printed(app(code).env("XDG_DATA_HOME", "/dev/null"));
  }

  private String run(String code) throws IOException {
    return app(code).run().succeeded().out().strip();
  }

  @Test
  void filesLieUnderSnapshotAndNothingIsExtracted() throws IOException {
    assertThat(
            run(
                """
                fs.cpSync(__dirname, 'copy', { recursive: true });
                log(__filename, process.argv[1], process.pkg, sh(`"${process.execPath}" ${say} x`));
                """))
        .isEqualTo("/snapshot/app/main.js /snapshot/app/main.js undefined said x");
    assertThat(sandbox.home()).isEmptyDirectory();
  }

  @Test
  void theSnapshotIsNoFolderOfTheDisk() throws IOException {
    assertThat(
            run(
                """
                log(fs.existsSync('/snapshot'), fs.readdirSync('/').includes('snapshot'));
                try { fs.statSync(`${__dirname}/${'n'.repeat(300)}`); } catch (e) { log(e.code); }
                """))
        .isEqualTo("true " + Files.exists(Path.of("/snapshot")) + "\nENOENT");
  }

  @Test
  void aStackTraceShowsFramesOfTheBootstrap() throws IOException {
    assertThat(run("log(new Error().stack)")).contains("node:internal/jpkg/");
  }

  @Test
  void withoutAHomeWritesFailAndSayWhatToDo() throws IOException {
    String outcomes =
        runWithoutAHome(
            """
            fs.writeFileSync('real', '');
            const fresh = `${__dirname}/new`;
            const writes = [['writeFile', note, 'x'], ['writeFile', fresh, Buffer.from('x')], ['appendFile', note, 'x'],
              ['open', note, 'r+'], ['mkdir', fresh], ['mkdir', `${fresh}/deep`, { recursive: true }], ['mkdtemp', fresh],
              ['unlink', note], ['rm', note], ['rm', `${__dirname}/data`, { recursive: true }], ['rmdir', `${__dirname}/data`],
              ['rename', note, 'x'], ['rename', 'real', fresh], ['copyFile', 'real', fresh], ['cp', 'real', fresh],
              ['symlink', 'real', fresh], ['link', 'real', fresh], ['chmod', note, 0o777], ['chown', note, 0, 0],
              ['utimes', note, 1, 1], ['lutimes', note, 1, 1], ['truncate', note], ['access', note, fs.constants.W_OK]];
            (async () => {
              for (const [name, ...args] of writes) {
                for (const call of [fs[`${name}Sync`], require('util').promisify(fs[name]), fs.promises[name]]) {
                  try { await call(...args); log(name, 'succeeded'); } catch (e) { log(name, e.code, e.message); }
                }
              }
              try { fs.fchmodSync(fs.openSync(note), 0); } catch (e) { log('fchmod', e.code, e.message); }
            })();
            """);
    assertThat(outcomes.lines())
        .hasSize(70)
        .allSatisfy(
            line -> assertThat(line).matches("\\w+ EROFS .*Write to a folder on the disk.*"));
  }

  @Test
  void withoutAHomeAPackedDatabaseIsReadOnly() throws IOException {
    assertThat(
            runWithoutAHome(
                """
                const { DatabaseSync } = require('node:sqlite');
                try { new DatabaseSync(`${__dirname}/data/empty`).exec('create table t (a)'); } catch (e) { log(e.message); }
                try { new DatabaseSync(`${__dirname}/new.db`); } catch (e) { log(e.code); }
                try { new DatabaseSync(':memory:').exec(`attach '${__dirname}/data/empty' as other`); } catch (e) { log(e.errstr); }
                """))
        .isEqualTo("attempt to write a readonly database\nEROFS\nunable to open database file");
  }

  @Test
  void statsHaveTheExecutablesTimeAndTwoModes() throws IOException {
    assertThat(
            run(
                """
                const [file, tool] = [fs.statSync(note), fs.statSync(`${__dirname}/tool.sh`)];
                log(file.mtimeMs === fs.statSync(process.execPath).mtimeMs, file.uid === process.getuid());
                log(file.mode.toString(8), tool.mode.toString(8));
                """))
        .isEqualTo("true true\n100644 100755");
  }

  @Test
  void withoutAHomeALinkLeadsToAnExtractedCopyAndAHardLinkFails() throws IOException {
    assertThat(
            runWithoutAHome(
                """
                fs.symlinkSync(note, 'soft');
                log(fs.readFileSync('soft', 'utf8').trim(), fs.readlinkSync('soft').startsWith(process.env.HOME));
                try { fs.linkSync(note, 'hard'); } catch (e) { log(e.code); }
                """))
        .isEqualTo("a note true\nEXDEV");
  }

  @Test
  void aRunningWorkerDoesNotFollowAMoveIntoTheSnapshot() throws IOException {
    assertThat(
            run(
                """
                const start = process.cwd();
                const worker = new (require('worker_threads').Worker)('console.log(process.cwd() === ' + JSON.stringify(start) + ')', { eval: true });
                process.chdir(__dirname);
                """))
        .isEqualTo("true");
  }

  @Test
  void preloadsFromTheUsersEnvironmentRunBeforeTheSnapshotIsThere() throws IOException {
    Path preload =
        Files.writeString(
            scratch.resolve("early.js"),
            "console.log(require('fs').existsSync('/snapshot/app'), !!require('module'))");
    Result result =
        app("import('./late.mjs').then((m) => log(m.default))")
            .env("NODE_OPTIONS", "--require " + preload)
            .run();
    assertThat(result.succeeded().out()).isEqualTo("false true\nlate\n");
  }

  @Test
  void thePermissionModelGuardsOnlyTheDisk() throws IOException {
    String code =
        "log(fs.readFileSync(note, 'utf8').trim(), fs.readFileSync(note).length); try { fs.readdirSync('/') } catch (e) { log(e.code) }";
    Result result = app(code).env("NODE_OPTIONS", "--permission --allow-fs-read=/dev/null").run();
    assertThat(result.succeeded().out()).isEqualTo("a note 7\nERR_ACCESS_DENIED\n");
  }

  @Test
  @Tag("platforms")
  void aRealSnapshotFolderStaysReachableButSuppliesNoModules() throws IOException {
    Path root = scratch.resolve("root");
    Txtar.write(
        root,
        """
        -- snapshot/other.txt --
        other
        -- snapshot/package.json --
        {"type": "module"}
        -- snapshot/node_modules/planted/index.js --
        -- snapshot/app/volume/file.txt --
        mounted
        """);
    String code =
        """
        const read = (file) => fs.readFileSync(file, 'utf8').trim();
        fs.writeFileSync('/snapshot/app/volume/new.txt', 'written');
        log(read('/snapshot/other.txt'), read('/snapshot/app/volume/file.txt'), read('/snapshot/app/volume/new.txt'), read(note));
        log(fs.readdirSync('/snapshot').join());
        for (const file of ['/snapshot/new.txt', '/snapshot/app/new.txt']) fs.writeFileSync(file, '');
        try { require('planted'); } catch (e) { log(e.code); }
        import('planted').catch((e) => log(e.code));
        """;
    // A root of its own, in a private namespace, keeps this machine's /snapshot out of it.
    String enter =
        """
        for name in bin dev lib lib64 proc usr; do mkdir "$1/$name"; mount --rbind "/$name" "$1/$name"; done
        touch "$1/exe"; mount --bind "$2" "$1/exe"; exec /usr/sbin/chroot "$1" /exe "$3"
        """;
    Result result =
        Command.of("unshare", "-rm", "sh", "-ec", enter, "-", root, executable, code)
            .env("XDG_DATA_HOME", "/data")
            .run();
    assertThat(result.succeeded().out().lines())
        .containsExactly(
            "other mounted written a note",
            "app,node_modules,other.txt,package.json",
            "MODULE_NOT_FOUND",
            "ERR_MODULE_NOT_FOUND");
    assertThat(HomeApp.filesIn(root.resolve("data/jpkg-apps/eval-app")))
        .containsExactly("app/new.txt", "new.txt");
  }
}
