package jpkg.samples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.FetchSettings;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Dialect;
import jpkg.internal.model.Reporter;
import jpkg.internal.pipeline.check.Check;
import jpkg.internal.pipeline.check.Task;
import jpkg.internal.pipeline.check.Terminal;
import jpkg.samples.harness.CheckedApp;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Trees;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code jpkg check} holds a command's executable against plain Node. */
class CheckCommandsIT {
  private static final String MANIFEST =
      "-- package.json --\n{\"name\": \"tool\", \"bin\": \"main.js\"}\n";

  @TempDir Path scratch;

  private CheckedApp command(String files) throws IOException {
    return CheckedApp.build(scratch, MANIFEST + files);
  }

  @Test
  void namesTheCauseOfEachDifference() throws IOException {
    CheckedApp app =
        command(
            """
        -- .gitignore --
        *.hidden
        -- main.js --
        const fs = require('fs'), path = require('path'), { execSync, spawn } = require('child_process');
        const own = path.join(__dirname, 'texts/a.txt'), computed = own.replace('txt', process.argv[3]);
        ({
          relative: () => console.log(fs.readFileSync('texts/a.txt', 'utf8')),
          resolved: () => console.log(fs.existsSync(path.resolve('texts/a.txt'))),
          shell: () => execSync('cat texts/a.txt', { stdio: 'inherit' }),
          input: () => console.log(execSync('xargs cat', { input: own, encoding: 'utf8' })),
          pipe: () => spawn('xargs', ['cat'], { stdio: ['pipe', 'inherit', 'inherit'] }).stdin.end(`${own}\\n`),
          read: () => console.log(fs.readFileSync(computed, 'utf8')),
          exists: () => console.log(fs.existsSync(computed)),
          absolute: () => console.log(fs.readFileSync(atob(process.argv[3]), 'utf8')),
        })[process.argv[2]]();
        -- texts/a.txt --
        shipped
        -- texts/a.hidden --
        ignored
        """);
    String ownFolder = "the command needs its own folder. It looks for texts/a.txt";
    String piped = "the packed path of texts/a.txt reaches another program through a pipe";
    String lacks = "the executable lacks texts/a.hidden";
    Map<String, String> causes =
        Map.of(
            "relative",
            ownFolder,
            "resolved",
            ownFolder,
            "shell",
            ownFolder,
            "input",
            piped,
            "pipe",
            piped,
            "read",
            lacks,
            "exists",
            lacks);
    for (Map.Entry<String, String> each : causes.entrySet()) {
      Result checked = app.check("--", each.getKey(), "hidden").run();
      assertThat(checked.exit()).as("%s", checked).isEqualTo(1);
      assertThat(checked.err()).contains("Likely cause: " + each.getValue());
    }

    Path elsewhere = Files.createDirectories(scratch.resolve("elsewhere"));
    assertThat(app.check("--", "relative").in(elsewhere).run().err()).contains(ownFolder);
    String encoded =
        Base64.getEncoder()
            .encodeToString(app.folder().resolve("texts/a.txt").toString().getBytes(UTF_8));
    assertThat(app.check("--", "absolute", encoded).run().err())
        .contains("names texts/a.txt by an absolute path");
  }

  @Test
  void showsTheFirstDifferenceAmongWhatVaries() throws IOException {
    CheckedApp app =
        command(
            """
        -- main.js --
        const fs = require('fs'), way = !process.execPath.endsWith('node') ? 'packed' : 'plain';
        const ways = (name) => (process.argv[2] === name ? way : 'same');
        console.log(new Date().toISOString(), process.pid, crypto.randomUUID(), ways('line'), `took ${way.length} ms`);
        console.log(__dirname, process.cwd(), process.execPath, require('url').pathToFileURL(__filename).href);
        console.log(`Usage: ${require('path').basename(process.argv0)} FILE`, require('path').relative('.', __filename));
        console.error(new Error('with a trace'));
        fs.writeFileSync('out.bin', `\\0${ways('file')}`);
        fs.writeFileSync(`${process.pid}.tmp`, '');
        """);

    assertThat(app.check().run().succeeded().out())
        .contains("matches plain Node in its exit code, output and written files");
    Result line = app.check("--", "line").run();
    assertThat(line.exit()).isEqualTo(1);
    assertThat(line.err())
        .containsSubsequence(
            "more than once",
            "differs from plain Node in standard output",
            "plain Node: ",
            " plain took",
            "executable: ",
            " packed took",
            "No file explains it");
    assertThat(app.check("--", "file").run().err())
        .contains("in the written file out.bin", "(6 bytes", "(7 bytes");
  }

  @Test
  void leavesTheUsersFilesAsTheyWere() throws IOException {
    CheckedApp app =
        command(
            """
        -- .gitignore --
        .env
        -- .env --
        beside the code
        -- node_modules/linked -> ../../linked --
        -- ../linked/index.js --
        require('fs').appendFileSync(__filename, '//');
        -- ../inputs/notes.txt --
        notes
        -- ../inputs/tool.rc --
        unnamed
        -- ../far/far.txt --
        far
        -- ../user/.toolrc --
        -- main.js --
        const fs = require('fs'), os = require('os');
        require('linked');
        const files = [...process.argv.slice(2).map((each) => each.replace('--also=', '')), 'tool.rc', __dirname + atob('Ly5lbnY=')];
        console.log([0, ...files].map((file) => fs.readFileSync(file, 'utf8').trim()).join());
        for (const file of [...files, `${os.homedir()}/.toolrc`, `${os.tmpdir()}/left`]) {
          fs.appendFileSync(file, 'more');
          console.log(fs.statSync(file).size);
        }
        fs.mkdirSync('locked/in', { recursive: true }), fs.chmodSync('locked', 0);
        """);
    Map<Path, String> before = contentsOf(scratch);

    Result checked =
        app.check("--", "notes.txt", "--also=" + scratch.resolve("far/far.txt"))
            .in(scratch.resolve("inputs"))
            .env("JPKG_CACHE", FetchSettings.from(System.getenv()).cache().root())
            .env("HOME", scratch.resolve("user"))
            .stdin("piped")
            .run();

    assertThat(checked.succeeded().out())
        .as("%s", checked)
        .startsWith("piped,notes,far,unnamed,beside the code\n");
    assertThat(checked.err()).doesNotContain("warning", "assets");
    assertThat(contentsOf(scratch)).isEqualTo(before);
  }

  @Test
  void noSpellingOfAPathLeadsToTheDevelopersData() throws IOException {
    CheckedApp app =
        command(
            """
        -- main.js --
        const fs = require('fs'), { execFileSync } = require('child_process');
        const { DATA, LINKED } = require('util').parseEnv(fs.readFileSync('.env', 'utf8'));
        for (const folder of [DATA, LINKED]) execFileSync('touch', [`${folder}/touched`]);
        for (const file of process.argv[2].split(',')) fs.appendFileSync(file, 'x');
        process.chdir(atob(process.argv[3]));
        fs.writeFileSync('written', '');
        """);
    Path link = Files.createSymbolicLink(scratch.resolve("link"), app.folder());
    Files.writeString(
        app.folder().resolve(".env"), "DATA=%s\nLINKED='%s'\n".formatted(app.folder(), link));
    Path first = Files.createFile(scratch.resolve("first"));
    Path second = Files.createFile(scratch.resolve("second"));
    Map<Path, String> before = contentsOf(app.folder());

    Result checked =
        app.check(
                "--",
                first + "," + second,
                Base64.getEncoder().encodeToString(app.folder().toString().getBytes(UTF_8)))
            .run();

    assertThat(checked.err()).doesNotContain("check-cut-short");
    assertThat(contentsOf(app.folder())).isEqualTo(before);
    assertThat(List.of(first, second)).allSatisfy(file -> assertThat(file).isEmptyFile());
  }

  @Test
  void neitherWhatVariesNorAWholeFolderAsInputHidesAFailure() throws IOException {
    CheckedApp app =
        command(
            """
        -- .gitignore --
        made
        -- made/a.txt --
        -- own.txt --
        hello
        -- main.js --
        const fs = require('fs'), { spawnSync } = require('child_process'), now = new Date().toISOString();
        const piped = (end = '') => `${spawnSync('sh', { input: Uint8Array.from(Buffer.from(`cat ${__dirname}/own.txt${end}`)) }).stdout}`;
        ({
          ticks: () => console.log('tick\\n'.repeat(process.pid % 50), now, piped(';')),
          joined: () => console.log(`${now}:${piped()}`),
          report: () => fs.writeFileSync(`report-${Date.now()}.txt`, piped()),
          relative: () => fs.readFileSync('made/a.txt'),
          list: () => console.log(fs.readdirSync('.').filter((name) => name.endsWith('.txt'))),
        })[process.argv[2]]();
        """);
    for (String way : List.of("ticks", "joined", "report")) {
      assertThat(app.check("--", way, ".").run().err())
          .as(way)
          .contains("Likely cause: the packed path of own.txt");
    }
    Result elsewhere =
        app.check("--", "relative").in(Files.createDirectories(scratch.resolve("elsewhere"))).run();
    assertThat(elsewhere.exit()).isEqualTo(1);
    assertThat(elsewhere.err()).contains("the command needs its own folder: it read made/a.txt");
    app.check("--", "list").run().succeeded();
  }

  @Test
  void theExecutableHasNoNodeOnItsPath() throws IOException {
    CheckedApp app =
        command(
            """
        -- main.js --
        console.log(process.env.PATH.split(':').some((folder) => require('fs').existsSync(`${folder}/node`)));
        require('child_process').execSync('sibling');
        -- ../bin/node (executable) --
        -- ../bin/sibling (executable) --
        #!/bin/sh
        """);

    Result checked =
        app.check().env("PATH", scratch.resolve("bin") + ":" + System.getenv("PATH")).run();

    assertThat(checked.err())
        .contains("in standard output", "plain Node: true", "executable: false");
  }

  @Test
  void warnsOfARunThatFailedAndPassesOverTheKeysOfARelease() throws IOException {
    CheckedApp app = command("-- main.js --\nrequire('fs').readFileSync('absent');\n");
    Files.writeString(
        app.folder().resolve("package.json"),
        "{\"name\": \"tool\", \"bin\": \"main.js\", \"pkg\": {\"formats\": [\"floppy\"]}}");

    assertThat(app.check().run().succeeded().err()).contains("the app exited with 1");
  }

  @Test
  void onlyLooksForLackingFilesInAnotherPlatformsExecutable() throws IOException {
    CheckedApp app =
        command(
            """
        -- .gitignore --
        *.hidden
        -- main.js --
        if (process.argv[2]) require('fs').readFileSync(__filename.replace(/js$/, process.argv[2]));
        -- main.hidden --
        """);
    Jpkg.build(app.folder(), "linux-arm64", app.executable());

    Result whole = app.check().run().succeeded();
    assertThat(whole.err()).contains("can't be started here");
    assertThat(whole.out()).endsWith("holds every file that the app used.\n");
    assertThat(app.check("--", "hidden").run().err()).contains("\"assets\": [\"main.hidden\"]");
  }

  @Test
  void givesEachFindingItsId() throws IOException {
    CheckedApp app =
        command(
            """
        -- .gitignore --
        private
        -- main.js --
        for (const name of process.argv.slice(2)) require('fs').readFileSync(`${__dirname}/${atob('cHJpdmF0ZQ==')}/${name}`);
        process.exitCode = 3;
        -- private/.env --
        -- private/notes.db --
        -- private/text.md --
        """);

    assertThat(idsOfCheck(app, ".env", "notes.db", "text.md"))
        .containsExactlyInAnyOrder(
            "check-runs",
            "check-cut-short",
            "used-secret",
            "used-data",
            "used-not-shipped",
            "check-differs");
    Jpkg.build(app.folder(), "linux-arm64", app.executable());
    assertThat(idsOfCheck(app)).containsExactly("check-not-started", "check-cut-short");
  }

  private static List<String> idsOfCheck(CheckedApp app, String... arguments) throws IOException {
    var findings = new ArrayList<Finding>();
    OutputStream unseen = OutputStream.nullOutputStream();
    var terminal =
        new Terminal(
            InputStream.nullInputStream(), unseen, unseen, findings::add, new AtomicBoolean());
    var reporter = new Reporter((step, done, total) -> {}, unseen);
    var environment = new HashMap<>(System.getenv());
    environment.put("JPKG_RUNTIME_SOURCE", "npm");
    var request = BuildRequest.of(app.folder(), app.folder(), Dialect.JPKG, environment);
    Check.run(
        app.executable(),
        request,
        new Task(List.of(arguments), List.of()),
        () -> terminal,
        reporter);
    findings.addAll(reporter.diagnostics());
    return findings.stream().map(finding -> finding.id().toString()).toList();
  }

  private static Map<Path, String> contentsOf(Path folder) throws IOException {
    var contents = new TreeMap<Path, String>();
    for (Path path : Trees.list(folder)) {
      boolean isFile = Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS);
      contents.put(path, isFile ? Files.size(path) + " " + Files.getLastModifiedTime(path) : "");
    }
    return contents;
  }
}
