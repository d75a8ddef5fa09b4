package jpkg.samples;

import static jpkg.samples.HomeApp.filesIn;
import static jpkg.samples.HomeApp.printed;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.StockNode;
import jpkg.samples.harness.Trees;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules of a home in docs/servers.md, for a server without native code. */
class HomeIT {
  private static final int TREES = 120;

  private static final String PLANTED =
      """
      -- server.js --
      console.log('planted');
      -- package.json --
      {"type": "module", "imports": {"#answer": "./lib/answer.js"}}
      -- lib/package.json --
      {"type": "module"}
      -- lib/answer.js --
      module.exports = 'planted';
      -- lib/answer/index.js --
      module.exports = 'planted';
      -- lib/late.mjs --
      export default 'planted';
      -- lib/node_modules/dep/index.js --
      exports.name = 'planted';
      -- node_modules/dep/index.js --
      exports.name = 'planted';
      -- node_modules/extra/index.js --
      module.exports = 'added';
      -- plugins/own.js --
      module.exports = `plugin with ${require('dep').name}`;
      """;

  private static final String LOAD_ALL =
      """
      const [answer, extra] = [beside('lib/answer'), 'extra'];
      log(require(answer), require('#answer'), require('dep').name, require(beside('plugins/own')));
      log(codeOf(() => require(extra)), codeOf(() => require(beside('node_modules/extra'))));
      log(require(beside('node_modules/dep')) === require('dep'), read('lib/answer/index.js'));
      import('./lib/late.mjs').then((m) => log(m.default)).then(() => import(extra)).then((m) => log(m.default));
      """;

  private static final String ALL_PACKED =
      """
      packed answer packed answer packed dep plugin with packed dep
      ok ok
      true module.exports = 'planted';
      packed dep packed answer
      added""";

  private static final String START_JOBS =
      """
      const { once } = require('events');
      const cluster = require('cluster');
      (async () => {
        await once(new (require('worker_threads').Worker)('./lib/job.js', { argv: ['worker'] }), 'exit');
        await once(cp.fork('lib/job.js', ['fork'], { stdio: ['ignore', 1, 2, 'ipc'] }), 'exit');
        cluster.setupPrimary({ exec: beside('lib/job.js'), args: ['cluster'] });
        await once(cluster.fork(), 'exit');
        sh(`"${process.execPath}" lib/job.js shell`);
        log(read(beside('data/motd.txt')));
      })();
      """;

  private static final String JOBS_DONE =
      "motd 1\nworker packed dep true\nfork packed dep true\ncluster packed dep true\nshell packed dep true";

  @TempDir static Path built;
  private static Path checkout;
  private static Path server;

  @TempDir Path scratch;
  private Sandbox sandbox;
  private Path home;

  @BeforeAll
  static void build() throws IOException {
    checkout = HomeApp.write("server", built.resolve("checkout"));
    HomeApp.writeTrees(checkout, TREES, true);
    server = Jpkg.build(checkout, "host", built.resolve("server"));
  }

  @BeforeEach
  void newMachine() throws IOException {
    sandbox = Sandbox.in(scratch.toRealPath());
    home = sandbox.cwd();
  }

  private Command start(String code) {
    return sandbox.command(server, code);
  }

  @ParameterizedTest
  @ValueSource(strings = {"node22", "node24", "node26"})
  void anySeriesOfChangesEndsAsInTheCheckoutAndNothingReplacesCode(String node) throws IOException {
    String target = node + "-" + StockNode.HOST;
    Path packaged =
        node.equals("node24") ? server : Jpkg.build(checkout, target, scratch.resolve("server"));
    Path copy = Trees.copy(checkout, scratch.resolve("copy"));
    for (int seed = 1; seed <= 2; seed++) {
      String code = "require('./lib/exercise.js')(" + seed + ", 8)";
      Command plain = sandbox.command(StockNode.binary(target), "server.js", code).in(copy);
      assertThat(printed(sandbox.command(packaged, code)).lines())
          .containsExactlyElementsOf(printed(plain).lines().toList());
    }
    Txtar.write(home, PLANTED);
    Result loaded = sandbox.command(packaged, LOAD_ALL).run().succeeded();
    assertThat(loaded.out().strip()).isEqualTo(ALL_PACKED);
    assertThat(loaded.err().lines().map(line -> line.replaceAll(".*/cwd/| is passed over.*", "")))
        .containsExactly(
            "server.js", "lib/answer/index.js", "node_modules/dep/index.js", "lib/late.mjs");
    assertThat(printed(sandbox.command(packaged, START_JOBS))).isEqualTo(JOBS_DONE);
    assertThat(filesIn(sandbox.home())).as("the cache").noneMatch(file -> file.contains("/app/"));
  }

  @Test
  void packedFilesShowThroughAnEmptyHomeAndLeaveItEmpty() throws IOException {
    String code =
        """
        log(__dirname, read('public/index.html'), page(), read('node_modules/dep/table.csv'));
        log(fs.readdirSync('.').filter((name) => /^(\\.jpkg|data|node_modules)$/.test(name)).join());
        process.chdir('data');
        log(read('old.txt'), process.cwd() === beside('data'), read('../public/index.html'));
        """;
    assertThat(printed(start(code)))
        .isEqualTo(home + " home page page 1 1,2\ndata,node_modules\nold true home page");
    assertThat(home.toFile().list()).containsExactly(".jpkg");
    assertThat(sandbox.home()).isEmptyDirectory();
  }

  @Test
  void whatTheOperatorPutsThereIsSeenAndWatched() throws IOException {
    Txtar.write(home, "-- .env --\nOWNER=me\n-- data/books.json --\n[\"mine\"]\n");
    String code =
        """
        process.loadEnvFile();
        log(process.env.OWNER, require('./data/books.json')[0], fs.readdirSync('data').join());
        const watcher = fs.watch('public/index.html', () => (log(read('public/index.html')), watcher.close()));
        sh('echo new > fresh; /bin/mv fresh public/"$NAME"', { env: { NAME: 'index.html' } });
        """;
    assertThat(printed(start(code))).isEqualTo("me mine books.json,motd.txt,old.txt\nnew");
  }

  @Test
  void aScriptThatTheAppRewritesIsServedButNeverRun() throws IOException {
    printed(
        start(
            "for (const file of ['public/config.js', 'lib/answer/index.js']) fs.writeFileSync(file, 'new')"));
    assertThat(printed(start("log(read('public/config.js'), require('./lib/answer'))")))
        .isEqualTo("new packed answer");
  }

  @Test
  void writesOfPackagesProgramsAndNodesOwnSqliteLandInTheHome() throws IOException {
    String code =
        """
        const dep = require('dep');
        fs.writeFileSync(`${dep.appRoot}/root.log`, '');
        fs.appendFileSync(`${dep.folder}/table.csv`, '3,4');
        new (require('node:sqlite').DatabaseSync)(beside('tmp/app.db')).exec('create table t (n)');
        sh(`echo more >> ${beside('data/motd.txt')}; echo made > public/made.txt; tools/stamp.sh`);
        log(read(`${dep.folder}/table.csv`), read('data/motd.txt'), read('public/made.txt'), read('tools/stamp.txt'));
        log(codeOf(() => fs.writeFileSync(`${dep.folder}/index.js`, '')));
        """;
    assertThat(printed(start(code))).isEqualTo("1,2\n3,4 motd 1\nmore made old\nok");
    Trees.delete(sandbox.home());
    assertThat(filesIn(home))
        .contains("root.log", "node_modules/dep/table.csv", "tmp/app.db", "tools/stamp.txt");
  }

  @Test
  void aFolderThatIsOnlyPackedHoldsASocketAndLeadsOutOfTheHome() throws IOException {
    Files.writeString(scratch.resolve("outside.txt"), "outside");
    String code =
        """
        const [net, socket] = [require('net'), beside('tmp/app.sock')];
        const server = net.createServer((client) => client.end('hello')).listen(socket);
        net.connect(socket).on('data', (data) => (log(`${data}`), server.close()));
        """;
    assertThat(printed(start(code + "log(read(`${__dirname}/lib/../../outside.txt`))")))
        .isEqualTo("outside\nhello");
    assertThat(printed(start(code).in(sandbox.home()))).isEqualTo("hello");
  }

  @Test
  void aVariableNamesAnotherHome() throws IOException {
    Path named = home.resolve("it's ü #1 %20/new");
    String code = "fs.writeFileSync('a', ''); log(__dirname); " + START_JOBS;
    assertThat(printed(start(code).env("JPKG_APP_HOME", home.relativize(named))))
        .isEqualTo(named + "\n" + JOBS_DONE);
    assertThat(filesIn(named)).containsExactly("a", "data/motd.txt");

    Result refused = start("").env("JPKG_APP_HOME", named.resolve("a")).run();
    assertThat(refused.exit()).isOne();
    assertThat(refused.err()).startsWith("home-plain: JPKG_APP_HOME must name a folder");
  }

  @Test
  void aStaticServerAnswersOddPathsWithNotFound() throws IOException {
    Files.writeString(scratch.resolve("secret"), "");
    String code =
        """
        const server = require('./lib/static.js')(__dirname).listen(0, '127.0.0.1', async () => {
          for (const path of ['/../secret', '/%2e%2e/secret', '/public/index.html%00', '/a'.repeat(8000), '/public/index.html']) {
            const request = require('http').get({ host: '127.0.0.1', port: server.address().port, path, agent: false });
            log((await require('events').once(request, 'response'))[0].resume().statusCode);
          }
          server.close();
        });
        """;
    assertThat(printed(start(code))).isEqualTo("404\n404\n404\n404\n200");
  }

  @Test
  void inTheUsersHomeItNeitherShowsNorDeletesAFile() throws IOException {
    Path user = Txtar.write(sandbox.home(), "-- diary.txt --\n-- tmp/thesis.txt --\n");
    String code =
        """
        log(fs.existsSync('diary.txt'), fs.readdirSync('tmp').join(), process.cwd() === __dirname, __dirname.includes('/.'));
        fs.rmSync('tmp', { recursive: true });
        fs.writeFileSync(beside('data/books.json'), '[]');
        fs.writeFileSync('relative.txt', '');
        """;
    Result result = start(code).in(user).run().succeeded();
    Path data = user.resolve(".local/share/home-plain");
    assertThat(result.out()).isEqualTo("false keep.txt true false\n");
    assertThat(result.err().lines())
        .singleElement()
        .asString()
        .contains(data + ",", "JPKG_APP_HOME");
    assertThat(filesIn(data)).containsExactly("data/books.json", "relative.txt");
    assertThat(user.toFile().list()).containsExactlyInAnyOrder("diary.txt", "tmp", ".local");
    assertThat(user.resolve("tmp/thesis.txt")).exists();

    String again =
        "log(read('data/books.json'), fs.existsSync(beside('tmp')), sh('/bin/cat data/old.txt'))";
    assertThat(printed(start(again).in(user))).isEqualTo("[] false old");
    assertThat(printed(start(START_JOBS).in(user))).isEqualTo(JOBS_DONE);
  }

  @Test
  void aNamedFolderOrAnEarlierHomeCountsWhateverItsMode() throws IOException {
    String order = "fs.appendFileSync('orders', 'x'); log(read(beside('orders')))";
    Files.setPosixFilePermissions(home, PosixFilePermissions.fromString("rwxrwxrwx"));
    assertThat(printed(start(order).in(scratch).env("JPKG_APP_HOME", home))).isEqualTo("x");
    assertThat(printed(start(order))).isEqualTo("xx");
  }

  @Test
  void aStartBelowTheHomeFindsItUnlessThatFolderHasSettingsOfItsOwn() throws IOException {
    printed(start(""));
    Path below = Files.createDirectories(home.resolve("logs/old"));
    Result found = start("log(process.cwd())").in(below).run().succeeded();
    assertThat(found.out().strip()).isEqualTo(home.toString());
    assertThat(found.err()).contains("its home is " + home);
    Files.writeString(below.resolve(".env"), "");
    assertThat(printed(start("log(process.cwd())").in(below))).isEqualTo(below.toString());
  }

  @Test
  void workersThatFirstAppendAtOnceLoseNoLine() throws IOException {
    String code =
        """
        const cluster = require('cluster');
        const files = fs.readdirSync('trees').map((tree) => `trees/${tree}/a.txt`);
        let [ready, gone] = [0, 0];
        if (cluster.isWorker) process.on('message', () => process.exit(files.forEach((file) => fs.appendFileSync(file, 'x')))).send('');
        const workers = cluster.isWorker ? [] : [1, 2, 3, 4].map(() => cluster.fork());
        cluster.on('message', () => ++ready === 4 && workers.forEach((worker) => worker.send('')));
        cluster.on('exit', () => ++gone === 4 && log(...new Set(files.map(read))));
        """;
    assertThat(printed(start(code))).isEqualTo("A\nxxxx");
  }

  @Test
  void aProgramGetsTheAppsScriptsAndItsOwnChildrenGetNoCopies() throws IOException {
    printed(start("cp.execFileSync(process.execPath, [beside('lib/answer')])"));
    assertThat(filesIn(home)).isEmpty();
    assertThat(printed(start("log(sh('/bin/ls public'))"))).isEqualTo("config.js\nindex.html");
    assertThat(home.resolve("node_modules/dep/index.js")).doesNotExist();
    assertThat(printed(start("log(sh('/bin/cat node_modules/dep/*.csv'))"))).isEqualTo("1,2");
  }

  @Test
  void aLinkThatLoopsOrDanglesLeadsNowhere() throws IOException {
    String code =
        """
        fs.symlinkSync('loop/inner', 'loop');
        fs.rmSync('trees/0/g', { recursive: true });
        log(codeOf(() => fs.statSync('loop/inner/a')), codeOf(() => fs.mkdirSync('trees/0/to-g/a', { recursive: true })) !== 'ok');
        log(fs.existsSync('trees/0/g'));
        """;
    assertThat(printed(start(code))).isEqualTo("ELOOP true\nfalse");
  }

  @Test
  void aDeletedJsonModuleIsNotFound() throws IOException {
    String code = "fs.rmSync('data/books.json'); log(codeOf(() => require('./data/books.json')))";
    assertThat(printed(start(code))).isEqualTo("MODULE_NOT_FOUND");
  }

  @Test
  void noSharedFolderBecomesAHome() throws IOException {
    Path open = Files.createDirectory(scratch.resolve("open"));
    Files.setPosixFilePermissions(open, PosixFilePermissions.fromString("rwxrwxrwx"));
    Path taken =
        Txtar.write(scratch.resolve("taken"), "-- .jpkg/home.json --\n{\"app\": \"other\"}");
    Path desktop = Files.createDirectory(sandbox.home().resolve("Desktop"));
    Path state = scratch.resolve("state");
    for (Path shared : List.of(open, taken, desktop, scratch)) {
      start("fs.appendFileSync(beside('log'), 'x')")
          .in(shared)
          .env("STATE_DIRECTORY", state)
          .run()
          .succeeded();
      assertThat(shared.resolve("log")).doesNotExist();
    }
    assertThat(state.resolve("log")).hasContent("xxxx");
    Path below = Files.createDirectory(desktop.resolve("site"));
    assertThat(printed(start("log(__dirname)").in(below))).isEqualTo(below.toString());
  }

  @Test
  @Tag("platforms")
  void aReadOnlyHomeServesAndGivesTheDisksOwnError() throws IOException {
    String code =
        """
        fs.mkdirSync('data', { recursive: true });
        log(page(), codeOf(() => fs.unlinkSync('data/old.txt')));
        fs.promises.writeFile('new.txt', '').catch((error) => log(error.message));
        """;
    Path unshare = Path.of("/usr/bin/unshare");
    assertThat(printed(sandbox.command(unshare, HomeApp.withReadOnly(home), server, code)))
        .isEqualTo("page 1 EROFS\nEROFS: read-only file system, open 'new.txt'");
    assertThat(sandbox.home()).isEmptyDirectory();
  }

  @Test
  @Tag("platforms")
  void underWine() throws IOException {
    String target = "node24-win-x64";
    Path copy = HomeApp.write("server", scratch.resolve("copy"));
    HomeApp.writeTrees(copy, TREES, false);
    Path packaged = Jpkg.build(copy, target, scratch.resolve("server.exe"));
    String code = "require('./lib/exercise.js')(1, 4)";
    Command plain = sandbox.wine(StockNode.binary(target), "server.js", code).in(copy);
    // Windows has codes of its own for most failures.
    assertThat(printed(sandbox.wine(packaged, code)).replaceAll("\"E[A-Z]+\"", "failed").lines())
        .containsExactlyElementsOf(
            printed(plain).replaceAll("\"E[A-Z]+\"", "failed").lines().toList());

    Txtar.write(home, PLANTED);
    assertThat(printed(sandbox.wine(packaged, LOAD_ALL))).isEqualTo(ALL_PACKED);
    assertThat(printed(sandbox.wine(packaged, START_JOBS))).isEqualTo(JOBS_DONE);

    Path profile = Txtar.write(scratch.resolve("profile"), "-- diary.txt --\n");
    String inProfile =
        """
        const env = { ...process.env, USERPROFILE: process.argv[3], LOCALAPPDATA: `${process.argv[3]}\\\\local` };
        const code = `log(fs.existsSync(beside('diary.txt')), page()); fs.writeFileSync(beside('a'), '')`;
        cp.spawnSync(process.execPath, [code], { cwd: env.USERPROFILE, env, stdio: 'inherit' });
        """;
    assertThat(printed(sandbox.wine(packaged, inProfile, Sandbox.windowsPath(profile))))
        .isEqualTo("false page 1");
    assertThat(profile.resolve("local/home-plain/a")).exists();
  }
}
