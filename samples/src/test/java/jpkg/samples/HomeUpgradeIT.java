package jpkg.samples;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static jpkg.samples.HomeApp.filesIn;
import static jpkg.samples.HomeApp.printed;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Running;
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

/** Two versions of a server whose addon, better-sqlite3, opens files where no patch can see it. */
class HomeUpgradeIT {
  private static final String SQL =
      """
      const open = (file, options) => new (require('better-sqlite3'))(file, options);
      const add = (file, n) => open(file).exec(`create table if not exists t (n); insert into t values (${n})`).close();
      const rows = (file) => open(file, { readonly: true }).prepare('select n from t').pluck().all().join();
      """;

  private static final String STORE =
      """
      add(beside('app.db'), 1);
      add(beside('lib/deep.db'), 2);
      add(beside('data/changed.dat'), 3);
      fs.mkdirSync('dist/uploads');
      fs.writeFileSync('dist/uploads/photo.txt', 'photo');
      fs.writeFileSync(beside('data/books.json'), '["changed"]');
      fs.writeFileSync('dist/page.html', 'page 1, rendered again');
      fs.unlinkSync('data/old.txt');
      """;

  private static final String SHOW =
      """
      log(page(), shell(), read('data/motd.txt'));
      log(...['app.db', 'lib/deep.db', 'data/changed.dat', 'data/seed.dat'].map((file) => rows(beside(file))));
      log(read('dist/uploads/photo.txt'), read('data/books.json'), fs.existsSync('data/old.txt'));
      """;

  private static final String SHOWN_BY_TWO =
      "page 2 shell 2 motd 2\n1 2 10,3 20\nphoto [\"changed\"] false";

  @TempDir static Path built;
  private static Path one;
  private static Path two;

  @TempDir Path scratch;
  private Sandbox sandbox;
  private Path home;

  @BeforeAll
  static void build() throws IOException {
    one = Jpkg.build(version(1), "host", built.resolve("one"));
    two = Jpkg.build(version(2), "host", built.resolve("two"));
  }

  private static Path version(int number) throws IOException {
    Path app = HomeApp.writeWithAddon("server", built.resolve("checkout" + number));
    Path manifest = app.resolve("package.json");
    Files.writeString(
        manifest,
        Files.readString(manifest).replace("\"dep\":", "\"better-sqlite3\": \"*\", \"dep\":"));
    for (String file : List.of("dist/page.html", "dist/shell.html", "data/motd.txt")) {
      Files.writeString(
          app.resolve(file), Files.readString(app.resolve(file)).replace("1", "" + number));
    }
    HomeApp.writeTrees(app, 40, true);
    String seed = "for (const name of ['seed', 'changed']) add(`data/${name}.dat`, %d0)";
    printed(
        Command.of(StockNode.binary("host"), "server.js", SQL + seed.formatted(number)).in(app));
    return app;
  }

  @BeforeEach
  void newMachine() throws IOException {
    sandbox = Sandbox.in(scratch.toRealPath());
    home = sandbox.cwd();
  }

  private Command start(Path version, String code) {
    return sandbox.command(version, SQL + code);
  }

  @Test
  void rowsUploadsAndChangedFilesOutliveAnUpgradeAndTheCache() throws IOException {
    Path installed = Files.copy(one, home.resolve("server"), COPY_ATTRIBUTES);
    printed(start(installed, STORE));
    assertThat(printed(start(installed, SHOW)))
        .startsWith("page 1, rendered again shell 1 motd 1\n1 2 10,3 10");

    Files.copy(two, installed, REPLACE_EXISTING, COPY_ATTRIBUTES);
    Trees.delete(sandbox.home());
    List<Running> racers = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      racers.add(start(installed, SHOW).start());
    }
    for (Running racer : racers) {
      assertThat(racer.await().succeeded().out().strip()).isEqualTo(SHOWN_BY_TWO);
    }
    Path displaced = home.resolve(".jpkg/displaced");
    assertThat(filesIn(displaced)).singleElement().asString().endsWith("/dist/page.html");
    assertThat(displaced.resolve(filesIn(displaced).get(0))).hasContent("page 1, rendered again");
    assertThat(filesIn(home)).noneMatch(file -> file.endsWith(".js"));
  }

  @Test
  void aPackedDatabaseWithChangesStillInItsJournalIsKept() throws IOException {
    String toWal = "open(beside('data/seed.dat')).pragma('journal_mode = wal');";
    String killed =
        "open(beside('data/seed.dat')).exec('insert into t values (4)'); process.kill(process.pid, 9)";
    start(one, toWal + killed).run();
    assertThat(printed(start(two, "log(rows(beside('data/seed.dat')))"))).isEqualTo("10,4");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "open(':memory:');"})
  void anySeriesOfChangesEndsAsInTheCheckoutAcrossUpgrades(String loadAddon) throws IOException {
    Path copy = Trees.copy(built.resolve("checkout1"), scratch.resolve("copy"));
    int seed = 3;
    for (Path version : List.of(one, two, one)) {
      String code = "require('./lib/exercise.js')(" + seed++ + ", 8)";
      Command plain = sandbox.command(StockNode.binary("host"), "server.js", code).in(copy);
      assertThat(printed(start(version, loadAddon + code)).lines())
          .containsExactlyElementsOf(printed(plain).lines().toList());
    }
  }

  @Test
  void outputThatOnlyTheAppChangedStaysAndAMoveIsSaid() throws IOException {
    printed(
        start(
            one,
            "for (const file of ['dist/page.html', 'dist/users.json']) fs.writeFileSync(file, 'mine')"));
    Result upgraded = start(two, "log(page(), read('dist/users.json'))").run().succeeded();
    assertThat(upgraded.out()).isEqualTo("page 2 mine\n");
    assertThat(upgraded.err().lines()).singleElement().asString().contains("page.html moves to");
  }

  @Test
  void aCheckoutThatIsUsedAsAHomeIsNeverUpgraded() throws IOException {
    Path checkout = Trees.copy(built.resolve("checkout2"), scratch.resolve("checkout"));
    for (Path version : List.of(two, one, two, one)) {
      assertThat(printed(start(version, "log(page())").in(checkout))).isEqualTo("page 2");
    }
    assertThat(checkout.resolve(".jpkg/displaced")).doesNotExist();
  }

  @Test
  void anAddonGetsPackagesDataAndOnlyAProgramTheirScripts() throws IOException {
    printed(start(one, "open(':memory:')"));
    assertThat(filesIn(home))
        .anyMatch(file -> file.endsWith("/dep/table.csv"))
        .noneMatch(file -> file.matches(".*(dep/index.js|dep/README.md|server.js)"));
    String code =
        "open(':memory:'); log(sh(`/bin/ls ${require('dep').folder}`).split('\\n').length)";
    assertThat(printed(start(one, code))).isEqualTo("4");
  }

  @Test
  void whatAnAddonWritesWhereAPackageTakesTheAppToBeLandsInTheHome() throws IOException {
    String code =
        "for (const file of ['top.db', 'data/inner.db']) add(`${require('dep').appRoot}/${file}`, %d);";
    printed(start(one, code.formatted(1)));
    Trees.delete(sandbox.home());
    assertThat(
            printed(start(two, code.formatted(2) + "log(rows('top.db'), rows('data/inner.db'))")))
        .isEqualTo("1,2 1,2");
  }

  @Test
  void inASharedFolderAnAddonWritesToTheDataFolder() throws IOException {
    assertThat(start(one, "add(beside('app.db'), 1)").in(sandbox.home()).run().succeeded().err())
        .contains("its home is " + sandbox.home() + "/.local/share/home-plain");
    assertThat(printed(start(two, "log(rows('app.db'))").in(sandbox.home()))).isEqualTo("1");
    assertThat(sandbox.home().toFile().list()).isSubsetOf(".cache", ".local");
  }

  @Test
  void aWorkspacesAppFindsThePackagesAboveItAndKeepsTheirData() throws IOException {
    Path workspace = HomeApp.writeWithAddon("workspace", scratch.resolve("workspace"));
    Path web = Jpkg.build(workspace.resolve("apps/web"), "host", scratch.resolve("web"));
    Trees.delete(workspace);
    Txtar.write(scratch, "-- node_modules/store/index.js --\nthrow 'planted';");
    assertThat(printed(sandbox.command(web))).isEqualTo("1 1 true true true");
    Trees.delete(sandbox.home());
    assertThat(printed(sandbox.command(web))).isEqualTo("2 2 true true true");
    assertThat(filesIn(home)).containsExactly("package.json", "web.db");
  }

  @Test
  @Tag("platforms")
  void inAReadOnlyHomeAnAddonNeedsOnlyTheCache() throws IOException {
    String code =
        "log(rows(beside('data/seed.dat')), codeOf(() => fs.writeFileSync(beside('a'), '')))";
    Path unshare = Path.of("/usr/bin/unshare");
    assertThat(printed(sandbox.command(unshare, HomeApp.withReadOnly(home), one, SQL + code)))
        .isEqualTo("10 EROFS");

    String write =
        SQL
            + "log(codeOf(() => add(beside('app.db'), 1))); setTimeout(process.kill, 200, process.pid, 9)";
    List<String> asUser = List.of("/usr/bin/setpriv", "--bounding-set=-dac_override");
    Result refused = sandbox.command(unshare, HomeApp.withReadOnly(home), asUser, one, write).run();
    assertThat(refused.out() + refused.err()).isEqualTo("SQLITE_CANTOPEN\n");
    Result asRoot = sandbox.command(unshare, HomeApp.withReadOnly(home), one, write).run();
    assertThat(asRoot.err()).contains("app.db, which is in a cache and may be lost");
  }

  @Test
  @Tag("platforms")
  void anUpgradeUnderWine() throws IOException {
    Path installed = home.resolve("server.exe");
    Jpkg.build(built.resolve("checkout1"), "node24-win-x64", installed);
    printed(sandbox.wine(installed, SQL + STORE));
    Jpkg.build(built.resolve("checkout2"), "node24-win-x64", installed);
    assertThat(printed(sandbox.wine(installed, SQL + SHOW))).isEqualTo(SHOWN_BY_TWO);
  }
}
