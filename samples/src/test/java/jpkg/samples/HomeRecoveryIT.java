package jpkg.samples;

import static jpkg.samples.HomeApp.filesIn;
import static jpkg.samples.HomeApp.printed;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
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

/** Homes that earlier releases stored, and starts that are cut short at each of their writes. */
class HomeRecoveryIT {
  private static final String SHOW =
      """
      const seen = (file) => (fs.existsSync(file) ? read(file) : '-');
      log(...['dist/page.html', 'data/motd.txt', 'data/books.json', 'data/old.txt', 'public/config.js', 'public/index.html', 'tmp/keep.txt', 'uploads/photo.txt', 'orders.txt'].map(seen));
      """;

  private static final String FORMAT_1 =
      "page 2 motd 2 [\"changed\"] - window.api = \"rewritten\"; home page - photo -";
  private static final String JOINED =
      "page 2 motd 2 [1] - window.api = 'packed'; home page  - relative";

  /** Node's main thread writes only through these. Its own start needs none of them but write. */
  private static final List<String> CALLS =
      List.of("mkdir", "rename", "unlink", "rmdir", "write", "writev", "fchmod");

  @TempDir static Path built;
  private static Path one;
  private static Path two;

  @TempDir Path scratch;
  private Sandbox sandbox;
  private Path home;

  @BeforeAll
  static void build() throws IOException {
    Path app = HomeApp.writeWithProgram(built.resolve("app"));
    Txtar.write(app, "-- plugins/old/index.js --\n-- tools/run.sh --\n#!/bin/sh\necho ran\n");
    one = Jpkg.build(app, "host", built.resolve("one"));
    Trees.delete(app.resolve("plugins"));
    Files.setPosixFilePermissions(
        app.resolve("tools/run.sh"), PosixFilePermissions.fromString("rwxr-xr-x"));
    Txtar.write(app, "-- dist/page.html --\npage 2\n-- data/motd.txt --\nmotd 2\n");
    two = Jpkg.build(app, "host", built.resolve("two"));
  }

  @BeforeEach
  void newMachine() throws IOException {
    sandbox = Sandbox.in(scratch.toRealPath());
    home = Files.createDirectory(scratch.toRealPath().resolve("home-plain"));
  }

  /** As systemd starts a service whose user has the home as its own. */
  private Command asService(Path program, Object... args) {
    return sandbox
        .command(program, args)
        .in(home)
        .env("HOME", home)
        .env("STATE_DIRECTORY", home)
        .env("XDG_CACHE_HOME", sandbox.home());
  }

  private List<String> displaced() throws IOException {
    Path folder = home.resolve(".jpkg/displaced");
    var texts = new ArrayList<String>();
    for (String file : filesIn(folder)) {
      texts.add(Files.readString(folder.resolve(file)).strip());
    }
    return texts;
  }

  @Test
  void aHomeOfTheFirstFormatOpensWhole() throws IOException {
    HomeApp.writeStored("format-1", home);
    Result first = asService(two, SHOW).run().succeeded();
    assertThat(first.out().strip()).isEqualTo(FORMAT_1);
    assertThat(first.err()).contains("a write that an earlier build never finished");
    assertThat(displaced()).containsExactly("half a page");
    assertThat(printed(asService(one, SHOW))).isEqualTo(FORMAT_1.replace('2', '1'));
  }

  @Test
  void theHalvesOfAServicesHomeAreJoined() throws IOException {
    HomeApp.writeStored("split-service", home);
    Result first = asService(two, SHOW).run().succeeded();
    assertThat(first.out().strip()).isEqualTo(JOINED);
    assertThat(first.err()).contains(home.resolve("orders.txt") + " has its name");
    assertThat(displaced()).containsExactly("beside");
    assertThat(filesIn(home)).containsExactly("access.log", "data/books.json", "orders.txt");
  }

  @Test
  void withDataInASharedFolderAndInItsHomeItStopsUntilTheyAreJoined() throws IOException {
    Path data = HomeApp.writeStored("format-1", sandbox.home().resolve(".local/share/home-plain"));
    Txtar.write(sandbox.home(), "-- uploads/other.txt --\n");
    Command inShared = sandbox.command(two, SHOW).in(sandbox.home());
    Result stopped = inShared.run();
    assertThat(stopped.exit()).isOne();
    assertThat(stopped.err()).contains(data + " and in " + sandbox.home() + " (uploads)");
    Files.move(sandbox.home().resolve("uploads/other.txt"), data.resolve("uploads/other.txt"));
    printed(sandbox.command(two, "").in(data));
    assertThat(printed(inShared)).isEqualTo(FORMAT_1);
  }

  @Test
  void anUpgradeDropsFoldersFollowsModesAndKeepsTheAppsOwnMode() throws IOException {
    String use =
        """
        fs.writeFileSync('plugins/old/new', ''); fs.rmSync('plugins/old/new');
        fs.openSync('tools/run.sh', 'r+'); fs.chmodSync('data/motd.txt', 0o600);
        """;
    printed(asService(one, use));
    String show =
        "log(fs.existsSync('plugins'), sh('tools/run.sh'), read('data/motd.txt'), fs.statSync('data/motd.txt').mode.toString(8))";
    assertThat(printed(asService(two, show))).isEqualTo("false ran motd 2 100600");
  }

  @Test
  void aHomeThatWasEmptiedButForItsHiddenFolderStartsAfresh() throws IOException {
    printed(asService(two, "sh('/bin/rm -r ./* .gitignore')"));
    assertThat(printed(asService(two, "log(page())"))).isEqualTo("page 2");
  }

  private interface Step {
    void run() throws IOException;
  }

  /** Runs the second version with a fault at its first such call, then at its second, and so on. */
  private void failAtEachWrite(String fault, Step prepare, String code, Step check)
      throws IOException {
    prepare.run();
    Path prepared = Trees.copy(home, scratch.resolve("prepared"));
    Path trace = scratch.resolve("trace");
    int faults = 0;
    for (String call : CALLS) {
      boolean hasFailed = true;
      for (int n = 1; hasFailed; n++) {
        Trees.delete(home);
        Command.of("cp", "-a", prepared, home).run().succeeded();
        String inject = "inject=%s:%s:when=%d".formatted(call, fault, n);
        asService(
                Path.of("/usr/bin/strace"),
                "-o",
                trace,
                "-e",
                "trace=" + call,
                "-e",
                inject,
                two,
                code)
            .run();
        String calls = Files.readString(trace);
        hasFailed = calls.contains("INJECTED") || calls.contains("killed by SIGKILL");
        faults += hasFailed ? 1 : 0;
        try {
          check.run();
        } catch (AssertionError e) {
          throw new AssertionError(inject + "\n" + calls, e);
        }
      }
    }
    assertThat(faults).isGreaterThan(10);
  }

  @ParameterizedTest
  @ValueSource(strings = {"signal=KILL", "error=ENOSPC"})
  @Tag("platforms")
  void aFirstStartAndItsCopiesSurvive(String fault) throws IOException {
    failAtEachWrite(
        fault,
        () -> {},
        "for (const file of ['data/old.txt', 'public/index.html']) fs.openSync(file, 'a')",
        () ->
            assertThat(
                    printed(
                        asService(two, "fs.appendFileSync('data/old.txt', 'x');" + SHOW)
                            .env("JPKG_APP_HOME", home)))
                .isEqualTo(
                    "page 2 motd 2 [\"packed\"] old\nx window.api = 'packed'; home page  - -"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"signal=KILL", "error=ENOSPC"})
  @Tag("platforms")
  void anUpgradeSurvives(String fault) throws IOException {
    String use =
        "fs.openSync('data/motd.txt', 'a'); fs.rmSync('data/old.txt'); for (const file of ['dist/page.html', 'data/books.json']) fs.writeFileSync(file, 'mine')";
    failAtEachWrite(
        fault,
        () -> printed(asService(one, use)),
        "",
        () -> {
          assertThat(printed(asService(two, SHOW)))
              .isEqualTo("page 2 motd 2 mine - window.api = 'packed'; home page  - -");
          assertThat(displaced()).containsExactly("mine");
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"signal=KILL", "error=ENOSPC"})
  @Tag("platforms")
  void aMigrationSurvives(String fault) throws IOException {
    openStoredDespite(fault, "format-1", FORMAT_1, "half a page");
  }

  @ParameterizedTest
  @ValueSource(strings = {"signal=KILL", "error=ENOSPC"})
  @Tag("platforms")
  void aJoinSurvives(String fault) throws IOException {
    openStoredDespite(fault, "split-service", JOINED, "beside");
  }

  private void openStoredDespite(String fault, String sample, String shown, String movedAside)
      throws IOException {
    failAtEachWrite(
        fault,
        () -> HomeApp.writeStored(sample, home),
        "",
        () -> {
          assertThat(printed(asService(two, SHOW))).isEqualTo(shown);
          assertThat(displaced()).containsExactly(movedAside);
        });
  }
}
