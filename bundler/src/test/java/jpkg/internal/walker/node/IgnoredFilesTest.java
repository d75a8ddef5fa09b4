package jpkg.internal.walker.node;

import static java.nio.charset.StandardCharsets.UTF_16;
import static jpkg.internal.testing.Tree.failure;
import static jpkg.internal.testing.Tree.git;
import static jpkg.internal.testing.Tree.problems;
import static jpkg.internal.testing.Tree.shipped;
import static jpkg.internal.testing.Tree.walk;
import static jpkg.internal.testing.Tree.write;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.PrivateFiles;
import jpkg.internal.model.node.NodeApp;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The five rules for what git ignores. */
class IgnoredFilesTest {
  private static final String SERVER = "\"scripts\": {\"start\": \"node src/app.js\", %s}";
  private static final String COMMAND = "\"bin\": \"src/app.js\", \"scripts\": {%s}";
  private static final String BUILD =
      "\"build\": \"rimraf old && node gen.js input.csv && sass a.scss:made/a.css && pack --out-dir=packed && psql --file input.csv && tsc -p src\"";

  @TempDir Path temp;

  /** A row is an ignore rule, a file, the entry's code, and what becomes of the file. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          tsout => tsout/a.txt => 0 => ships
          made => made/a.css => 0 => ships
          packed => packed/a.bin => 0 => ships
          commented => commented/a.js => 0 => stays out
          input.csv => input.csv => 0 => stays out
          target => target/a.txt => 0 => ships
          cache => cache/model.bin => fs.readFile(__dirname + '/../cache/model.bin') => warns
          *.node => src/native/linux/a.node => require(`./native/${os}/a.node`) => warns
          static/faces => static/faces/a.png => serve('static'); callback(null, __dirname + '/../static/faces') => stays out
          kept => kept/a.txt => function f() { writeFile(KEPT) } const KEPT = __dirname + '/../kept/a.txt'; load(KEPT) => stays out
          old => old/a.js => 0 => stays out
          dist => dist/a.js => 0 => stays out
          dist => dist/a.js => /* dist */ require('fs'); load('pkg/dist/a.js') => stays out
          dist => web/dist/a.html => serve(inProject('web', 'dist')) => ships
          dist => web/dist/a.html => serve(`${root}/web/dist`) => ships
          dist => dist/.cache/a => serve(__dirname + '/../dist') => stays out
          generated => src/generated/a.bin => load(path.join(__dirname, 'generated', name)) => ships
          out => out/a.html => writeFileSync(`out/${name}`, page) => stays out
          private-assets => private-assets/a.png => serve(__dirname + '/../private-assets') => warns
          public/bundle.js => public/bundle.js => 0 => ships
          *.css => public/admin/a.css => 0 => ships
          public/js => public/js/a.js => 0 => ships
          public/env.js => public/env.js => 0 => stays out
          public/faces => public/faces/a.html => 0 => stays out
          public/faces => public/faces/a.png => express.static(__dirname + '/../public') => warns
          *.sql => public/backup.sql => express.static(__dirname + '/../public') => warns
          .DS_Store => public/.DS_Store => express.static(__dirname + '/../public') => stays out
          uploads => public/uploads/a.html => express.static(__dirname + '/../public') => stays out
          typed.js => src/typed.js => 0 => ships
          local => src/local/hooks.js => try { require('./local/hooks') } catch {} => ships
          local => src/local/customers.csv => try { require('./local/hooks') } catch {} => stays out
          local => src/local/hooks.js => require('./local/' + name) => warns
          config.js => src/config.js => try { require('./config') } catch {} => warns
          db.js => src/db.js => try { require('./db') } catch {} => warns
          *.json => src/users.json => function load() { require('./users.json') } => warns
          local.json => src/local.json => try { require('./local.json') } catch {} => stays out
          a.txt => src/a.txt => fs.readFile(__dirname + '/a.txt', show) => warns
          a.txt => src/a.txt => const a = __dirname + '/a.txt'; if (existsSync(a)) readFileSync(a) => warns
          a.txt => src/a.txt => const a = __dirname + '/a.txt'; debug = existsSync(a) => stays out
          a.txt => src/a.txt => // readFileSync(__dirname + '/a.txt') => stays out
          a.txt => src/a.txt => const name = 'a.txt'; load(join(__dirname, name)) => warns
          a.txt => src/a.txt => const { root } = require('./paths'); load(join(root, 'src/a.txt')) => warns
          *.db => src/a.db => new Database(path.join(__dirname, 'a.db')) => stays out
          *.db => src/a.db => connect(path.join(__dirname, 'a.db')) => stays out
          *.db => src/a.db => new Database(path.join(__dirname, 'a.db'), {readonly: true}) => warns
          *.db => src/a.db => function load() { readFileSync(path.join(__dirname, 'a.db')) } => warns
          *.gql => src/a.gql => forRoot({autoSchemaFile: join(__dirname, 'a.gql')}) => stays out
          kept => kept/a.txt => readdir(__dirname + '/../kept', show) => warns
          kept => kept/a.txt => const dir = process.env.DIR ?? __dirname + '/../kept'; mkdirSync(dir); list(dir) => stays out
          kept => kept/a.txt => multer({dest: require('./paths').kept}) => stays out
          kept => kept/a.txt => const paths = require('./paths'); writeFile(join(paths.kept, name)) => stays out
          kept => kept/a.txt => const at = (id)=>join(__dirname, '../kept', id); load(at(a)); writeFile(at(b)) => stays out
          kept => kept/a.txt => class A { file = join(__dirname, '../kept/a.txt'); f() { load(this.file); writeFile(this.file) } } => stays out
          kept => kept/a.txt => mkdirSync(__dirname + '/../kept'); readFile(__dirname + '/../kept/a.txt') => warns
          """)
  void commandsAndServersGetTheSameRules(String rule, String file, String code, String outcome) {
    assertThat(outcomeIn(COMMAND, rule, file, code)).as("a command").isEqualTo(outcome);
    assertThat(outcomeIn(SERVER, rule, file, code)).as("a server").isEqualTo(outcome);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          notes => notes/a.txt => log('notes'); emit('notes'); name.replace('a', 'notes') => stays out
          kept => kept/a.txt => readdirSync('kept') => warns
          kept => kept/a.txt => read(path.join(process.cwd(), 'kept', name)) => warns
          kept => kept/a.txt => read(`${home()}/kept/a.txt`) => warns
          model.bin => model.bin => load('model.bin') => warns
          kept => kept/a.txt => readdirSync('kept'); writeFileSync(`kept/${name}`, '') => stays out
          .env => .env => config({path: path.join(process.cwd(), '.env')}) => stays out
          local.json => config/local.json => readFileSync('config/local.json') => stays out
          dist => web/other => express.static('web/dist') => not-built
          """)
  void theWorkingFolderIsAServersOwnAndACommandsUsers(
      String rule, String file, String code, String outcome) {
    assertThat(outcomeIn(SERVER, rule, file, code)).isEqualTo(outcome);
    assertThat(outcomeIn(COMMAND, rule, file, code))
        .isEqualTo(file.equals("web/other") ? "ships" : "stays out");
  }

  /** The same with git and without, and "warns" only of a file that stays out. */
  private String outcomeIn(String kind, String rule, String file, String code) {
    Path project = temp.resolve(kind.equals(SERVER) ? "server" : "command");
    write(
        project,
        """
        package.json: {"name": "app", %s}
        tsconfig.json: { // "outDir": "commented",⏎"compilerOptions": {"outDir": "./tsout"}, }
        .gitignore: %s
        public/logo.png
        src/paths.js: exports.kept = path.join(__dirname, '../kept'); exports.root = __dirname + '/..'
        src/tsconfig.json: {"compilerOptions": {"outDir": "../target"}}
        src/typed.ts
        src/db.example.js
        src/app.js: %s
        %s: some text
        """
            .formatted(kind.formatted(BUILD), rule, code, file));
    write(project, code.contains("./local") ? "src/local/hooks.js" : "");
    if (!code.contains("paths")) {
      write(project, "src/paths.js");
    }
    String outcome = outcomeOf(walk(project), file);
    git(project, "init", "-q");
    assertThat(outcomeOf(walk(project), file)).as("with git").isEqualTo(outcome);
    return outcome;
  }

  private static String outcomeOf(NodeApp app, String file) {
    String shipping = shipped(app).contains(file) ? "ships" : "stays out";
    return app.diagnostics().stream()
        .map(
            found ->
                found.id() == DiagnosticId.LEFT_OUT && shipping.equals("stays out")
                    ? "warns"
                    : found.id().toString())
        .findFirst()
        .orElse(shipping);
  }

  @Test
  void gitSaysWhatIsIgnored() {
    Path main =
        write(
            temp.resolve("main"),
            """
        package.json: {"name": "app"}
        .gitignore: data
        index.js
        data/seed.json
        """);
    git(main, "init", "-q");
    git(main, "add", "--force", ".");
    git(main, "-c", "user.name=a", "-c", "user.email=a@example.invalid", "commit", "-qm", "a");
    git(main, "worktree", "add", "-q", "../app");
    git(main, "config", "core.excludesFile", temp.resolve("global").toString());
    git(main, "config", "core.fsmonitor", "touch " + temp.resolve("hook-ran"));
    write(
        temp,
        """
        global: .vscode⏎scratch
        main/.git/info/exclude: notes.md
        app/data/mine.json
        app/notes.md
        app/.vscode/sftp.json
        app/public/a.png
        app/public/scratch/a.js
        app/größe/new file.txt
        app/vendor/tracked.js
        app/vendor/.gitignore: mine.js
        app/vendor/mine.js
        """);
    git(temp.resolve("app/vendor"), "init", "-q");
    NodeApp app = walk(temp.resolve("app"));
    assertThat(shipped(app))
        .containsExactly(
            ".gitignore",
            "data/seed.json",
            "größe/new file.txt",
            "index.js",
            "package.json",
            "public/a.png",
            "vendor/.gitignore",
            "vendor/tracked.js");
    assertThat(app.privateFiles().ignoredLeftOut()).containsExactly(".vscode", "public/scratch");
    assertThat(temp.resolve("hook-ran")).doesNotExist();
  }

  @Test
  void theIgnoreFilesDecideWhereGitFailsOrIgnoresThePackage() {
    write(
        temp,
        ".gitignore: *\napp/package.json: {\"name\": \"app\"}\napp/.gitignore: mine\napp/index.js\napp/a.txt\napp/mine");
    git(temp, "init", "-q");
    List<String> expected = List.of(".gitignore", "a.txt", "index.js", "package.json");
    assertThat(shipped(walk(temp.resolve("app")))).isEqualTo(expected);
    write(temp, "app/.git: gitdir: nowhere");
    NodeApp app = walk(temp.resolve("app"));
    assertThat(shipped(app)).isEqualTo(expected);
    assertThat(app.diagnostics()).singleElement().extracting(Finding::id).hasToString("git-failed");
  }

  @Test
  void anIgnoreFileThatGitCannotReadIsAnError() throws IOException {
    write(temp, "package.json: {\"name\": \"app\"}\nindex.js\nmine");
    Files.writeString(temp.resolve(".gitignore"), "mine\n", UTF_16);
    git(temp, "init", "-q");
    assertThat(failure(() -> walk(temp)).id()).hasToString("unreadable-ignore-file");
    Files.writeString(temp.resolve(".gitignore"), "mine\rother\r");
    assertThat(failure(() -> walk(temp)).cause()).contains("CR alone");
  }

  @Test
  void theDevelopersDataStaysOutOfOutput() {
    NodeApp app =
        walk(
            write(
                temp,
                """
                package.json: {"name": "app", "bin": "dist/app.js", "scripts": {"build": "node src/gen.js -o dist/words.db"}}
                .gitignore: dist⏎secrets.json⏎src/settings.ts⏎.gitignore⏎.keys
                secrets.json: a token of some length
                src/gen.js: writeFileSync(__dirname + '/../dist/made.json', '')
                src/app.db: empty-seed
                src/settings.ts
                src/commands/settings.ts
                src/faces/route.ts
                .keys/.a.json: another token
                dist/key.json: another token
                dist/secrets.json: indented anew
                dist/commands/settings.js: compiled
                dist/words.db: built
                dist/app.js: writeFileSync(__dirname + '/state.json', ''); writeFile(`${__dirname}/faces/${id}`); appendFile(join(__dirname, `day-${n}`)); mkdirSync(__dirname + '/views'); render({filename: __dirname + '/views/a.hbs'})
                dist/state.json: mine
                dist/faces/me.png: mine
                dist/day-1: mine
                dist/renamed.json: a token of some length
                dist/settings.js: compiled
                dist/app.db: other-rows
                dist/debug.log
                dist/uploads/page.html
                dist/faces/route.js
                dist/seed.db: empty-seed
                dist/made.json: made
                dist/views/a.hbs: made
                dist/mail/upload/a.hbs: made
                """));
    assertThat(shipped(app))
        .filteredOn(path -> path.startsWith("dist/"))
        .containsExactly(
            "dist/app.js",
            "dist/commands/settings.js",
            "dist/faces/route.js",
            "dist/made.json",
            "dist/mail/upload/a.hbs",
            "dist/seed.db",
            "dist/views/a.hbs",
            "dist/words.db");
    assertThat(problems(app.diagnostics())).isEmpty();
    assertThat(app.privateFiles().ignoredShipped()).containsExactly("dist");
    assertThat(app.privateFiles().ignoredLeftOut())
        .contains("dist/app.db", "dist/faces/me.png", "dist/renamed.json");
  }

  @Test
  void aCommandThatCannotStartIsAnErrorAndBothLinesMendIt() {
    String files =
        ".gitignore: config.json\nconfig.json: {}\nindex.js: require('./lib')\nlib.js: const config = require('./config.json')\n";
    Finding error = failure(() -> walk(write(temp, files + "package.json: {\"name\": \"app\"}")));
    assertThat(problems(List.of(error))).containsExactly("left-out lib.js:1");
    for (String key : List.of("assets", "ignore")) {
      String line = "\"pkg\": {\"" + key + "\": [\"config.json\"]}";
      assertThat(error.fix()).contains(line);
      NodeApp app = walk(write(temp, "package.json: {\"name\": \"app\", " + line + "}"));
      assertThat(app.diagnostics()).isEmpty();
      assertThat(app.privateFiles().ignoredShipped())
          .isEqualTo(key.equals("assets") ? List.of("config.json") : List.of());
    }
  }

  @Test
  void filesNamesOutputButBringsNoStrayFile() {
    NodeApp app =
        walk(
            write(
                temp,
                """
                package.json: {"name": "app", "bin": "run.js", "files": ["made", "public", "list.json", "**/*.wasm"]}
                .gitignore: made⏎list.json⏎*.sql⏎target
                run.js
                list.json
                made/a.txt
                target/a.wasm
                target/a.o
                public/a.png
                public/backup.sql
                """));
    assertThat(shipped(app))
        .containsExactly(
            "list.json", "made/a.txt", "package.json", "public/a.png", "run.js", "target/a.wasm");
    assertThat(problems(app.diagnostics())).containsExactly("left-out package.json:0");
  }

  @Test
  void aTestDoesNotBringTheIgnoredScriptThatItImports() {
    NodeApp app =
        walk(
            write(
                temp,
                "package.json: {\"name\": \"app\"}\n.gitignore: rows.js\nindex.js\nrows.js\ntest/a.js: require('../rows')"));
    assertThat(shipped(app)).contains("test/a.js").doesNotContain("rows.js");
    assertThat(app.diagnostics()).isEmpty();
  }

  /** Git itself is the oracle for what is ignored. */
  @Test
  void inRandomCheckoutsNothingIgnoredShipsUnnamedAndNothingTrackedStaysOut() {
    int ignoredAndShipped = 0;
    int ignoredAndLeftOut = 0;
    int trackedDespiteARule = 0;
    for (int seed = 0; seed < 150; seed++) {
      Path project = temp.resolve("checkout" + seed);
      List<String> files = randomCheckout(project, new Random(seed));
      Set<String> ignored =
          Set.of(
              git(project, "ls-files", "-z", "--others", "--ignored", "--exclude-standard")
                  .split("\0"));
      trackedDespiteARule +=
          git(project, "ls-files", "--cached", "--ignored", "--exclude-standard").lines().count()
                  > 0
              ? 1
              : 0;
      NodeApp app = walk(project);
      PrivateFiles summary = app.privateFiles();
      for (String file : files) {
        boolean ships = shipped(app).contains(file);
        if (!ignored.contains(file)) {
          assertThat(ships).as("seed %d: the tracked %s ships", seed, file).isTrue();
        } else if (ships) {
          ignoredAndShipped++;
          assertThat(summary.ignoredShipped())
              .as("seed %d: %s", seed, file)
              .anyMatch(named -> (file + "/").startsWith(named + "/"));
          assertThat(file)
              .as("seed %d: output or code", seed)
              .matches("(.*/)?(dist|public|lib)/.*|.*\\.js");
        } else {
          ignoredAndLeftOut++;
        }
      }
      for (String folder : summary.ignoredLeftOut()) {
        assertThat(files)
            .as("seed %d: %s", seed, folder)
            .filteredOn(file -> file.startsWith(folder + "/"))
            .allMatch(ignored::contains);
      }
    }
    assertThat(List.of(ignoredAndShipped, ignoredAndLeftOut, trackedDespiteARule))
        .allMatch(count -> count > 20);
  }

  private static List<String> randomCheckout(Path project, Random random) {
    List<String> folders = List.of("dist", "public", "lib", "data", "local", "uploads", "my files");
    List<String> names =
        List.of("a.js", "b.js", "config.js", "c.json", "d.sql", "e.db", "f.html", "größe.txt");
    var files = new TreeSet<String>();
    for (int i = 0; i < 14; i++) {
      String path = pick(names, random);
      for (int depth = random.nextInt(3); depth > 0; depth--) {
        path = pick(folders, random) + "/" + path;
      }
      files.add(path);
    }
    var all = List.copyOf(files);
    var code = new StringBuilder();
    var rules = new StringBuilder();
    for (int i = 0; i < 4; i++) {
      String file = pick(all, random);
      code.append(
          pick(
                  List.of(
                      "try { require('./%s') } catch {} ",
                      "fs.readFile(__dirname + '/%s'); ",
                      "serve(path.join(__dirname, '%s', '..')); ",
                      "fs.writeFile(__dirname + '/%s'); "),
                  random)
              .formatted(file));
      String folder = pick(folders, random);
      String name = pick(names, random);
      rules
          .append(
              pick(
                  List.of(
                      folder,
                      "/" + folder + "/",
                      folder + "/*",
                      "!" + name,
                      name,
                      "/" + file,
                      "*" + name.substring(name.indexOf('.'))),
                  random))
          .append('⏎');
    }
    String kind =
        random.nextBoolean()
            ? "\"bin\": \"main.cjs\""
            : "\"scripts\": {\"start\": \"node main.cjs\"}";
    write(
        project,
        "package.json: {\"name\": \"app\", %s}\nmain.cjs: %s\n.gitignore: %s!package.json"
            .formatted(kind, code, rules));
    all.forEach(file -> write(project, file + ": // " + file));
    git(project, "init", "-q");
    write(project, ".git/mine: " + pick(folders, random));
    git(project, "config", "core.excludesFile", project.resolve(".git/mine").toString());
    git(project, "add", "--force", "--", pick(all, random), pick(all, random));
    return all;
  }

  private static String pick(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
