package jpkg.internal.walker.node;

import static jpkg.internal.testing.Tree.problems;
import static jpkg.internal.testing.Tree.shipped;
import static jpkg.internal.testing.Tree.walk;
import static jpkg.internal.testing.Tree.write;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.node.NodeApp;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WarningsTest {
  @TempDir Path temp;

  private NodeApp walkEntry(String code) {
    return walk(
        write(
            temp,
            """
        package.json: {"name": "app", "optionalDependencies": {"optional": "1"}, "pkg": {"ignore": "ignored.js"}}
        .gitignore: media⏎app.log
        index.js: // The second line is under test.⏎%s
        lib.js
        typed.ts
        ignored.js
        app.log
        .env
        media/site.css
        loop.js -> loop.js
        .npmignore: loop.js
        node_modules/sloppy/index.js: require('absent'); fs.writeFileSync(__dirname + '/cache', x); f(__dirname + '/../../.env')
        node_modules/broken/package.json: {
        """
                .formatted(code)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ⇒ ",
      quoteCharacter = '¦',
      textBlock =
          """
      require('absent') ⇒ unresolved-import ⇒ isn't installed
      import './lib' ⇒ unresolved-import ⇒ with its extension
      require('./loop') ⇒ unresolved-import ⇒ loop.js loops
      require('broken') ⇒ unresolved-import ⇒ node_modules/broken/package.json is broken
      require('./Lib') ⇒ letter-case ⇒ lib.js
      fs.readFileSync(path.join(__dirname, 'LIB.js')) ⇒ letter-case ⇒ lib.js
      fs.readFileSync(path.join(__dirname, 'absent.json')) ⇒ missing-path ⇒ absent.json
      new Worker(new URL('absent.js', import.meta.url)) ⇒ missing-path ⇒ absent.js
      dotenv.config({ path: path.join(__dirname, '.env') }) ⇒ left-out ⇒ "assets": [".env"]
      express.static(path.join(__dirname, 'media')) ⇒ left-out ⇒ "assets": ["media/**"]
      require('./ignored') ⇒ left-out ⇒ "ignore"
      """)
  void warnsWithFileLineAndCause(String code, String id, String words) {
    NodeApp app = walkEntry(code);
    assertThat(problems(app.diagnostics())).containsExactly(id + " index.js:2");
    Finding warning = app.diagnostics().get(0);
    assertThat(warning.cause() + warning.fix()).contains(words);
    assertThat(shipped(app)).doesNotContain("app.log", ".env", "ignored.js", "media/site.css");
  }

  @Test
  void aWriteBesideTheCodeWarnsOnlyWithoutAHomeAndShipsItsFolder() {
    String files =
        """
        index.js: const log = path.join(__dirname, 'logs/app.log'); fs.appendFileSync(log, x); fs.readFileSync(__dirname + '/new/a'); fs.mkdirSync(__dirname + '/new')
        .gitignore: logs
        logs/app.log
        """;
    NodeApp named = walk(write(temp.resolve("named"), files + "package.json: {\"name\": \"app\"}"));
    assertThat(problems(named.diagnostics())).isEmpty();
    assertThat(shipped(named)).contains("logs/").doesNotContain("logs/app.log");
    NodeApp nameless = walk(write(temp.resolve("nameless"), files + "package.json: {}"));
    assertThat(problems(nameless.diagnostics())).containsOnly("write-into-app index.js:1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "try { require('absent'); require('./ignored'); fs.writeFileSync(__dirname + '/a', x) } catch {}",
        "require('absent', 'may-exclude'); require('optional'); import('absent').catch(f)",
        "require('sloppy'); require('node:test'); require('fs/promises'); require(process.argv[2]); require('./' + x)",
        "const local = path.join(__dirname, 'local.json'); if (fs.existsSync(local)) fs.readFileSync(local)",
        "fs.writeFileSync(path.resolve(__dirname, process.argv[2]), x); fs.writeFileSync('out.txt', __dirname)",
        "fs.copyFileSync(path.join(__dirname, 'lib.js'), target); f(path.join(__dirname, '..'))",
        "registerLoader(); require('./typed')",
        "import('virtual'); require('node:module').registerHooks({ resolve })",
        "import { register } from 'node:module'; register('./lib.js', import.meta.url); import('virtual')"
      })
  void staysQuietOnCodeThatWorks(String code) {
    assertThat(walkEntry(code).diagnostics()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ⇒ ",
      quoteCharacter = '¦',
      textBlock =
          """
          if (process.env.A) require('absent') ⇒ NOTE
          if (a) { f() } else { require('absent') } ⇒ NOTE
          a && require('absent') ⇒ NOTE
          const b = a ? require('absent') : null ⇒ NOTE
          function load() { return require('absent') } ⇒ NOTE
          switch (a) { case 1: require('./absent') } ⇒ NOTE
          if (a) require('./needy') ⇒ NOTE
          require('./needy') ⇒ WARNING
          if (a) { f() } require('absent') ⇒ WARNING
          const b = a || c⏎const d = require('absent') ⇒ WARNING
          const b = a ? c : d⏎f(require('absent')) ⇒ WARNING
          const f = () => 1, b = require('absent') ⇒ WARNING
          if (require('absent')) f() ⇒ WARNING
          async function main() { await import('./absent.js') } ⇒ WARNING
          """)
  void aMissingModuleIsAWarningOnlyIfItSurelyFails(String code, Finding.Severity severity) {
    write(temp, "needy.js: require('absent')");
    assertThat(walkEntry(code).diagnostics())
        .extracting(found -> found.id() + " " + found.severity())
        .containsExactly("unresolved-import " + severity);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ⇒ ",
      quoteCharacter = '¦',
      textBlock =
          """
          enum Shade { Dark } ⇒ an enum
          export const enum Shade { Dark } ⇒ an enum
          namespace A.B { export const c = 1 } ⇒ a namespace with code
          class A { constructor(a: string, private readonly b: number) {} } ⇒ a parameter property
          import fs = require('fs') ⇒ import =
          const a = <number>b ⇒ an assertion in angle brackets
          namespace A { console.log(1) } ⇒ a namespace with code
          class A { constructor(a: Map<string, readonly B[]>) {} } const f = <T>(a: T) => a ⇒ nothing
          export = 1 ⇒ export =
          class A { @logged f() {} } ⇒ a decorator
          /* enum A {} */ declare enum B { C } declare module 'a' { enum D {} export = D } ⇒ nothing
          namespace A { export type B = 1; interface C { class: 1 } } import type D = require('d') ⇒ nothing
          class A { private b = 1; constructor(c: readonly string[], private_: 1) {} } x.enum = {enum: 1} ⇒ nothing
          """)
  void warnsOfTypeScriptThatNodeCannotStrip(String code, String what) {
    write(temp, "main.ts: import './typed.ts'\ntyped.ts: " + code);
    assertThat(walk(temp.resolve("main.ts")).diagnostics())
        .extracting(
            found -> found.id() + " " + found.file() + " " + found.cause().replaceFirst(",.*", ""))
        .isEqualTo(
            what.equals("nothing")
                ? List.of()
                : List.of("unstrippable-typescript typed.ts it has " + what));
  }

  @ParameterizedTest
  @CsvSource({
    "--experimental-transform-types a.ts, ",
    "--experimental-package-map=map.json b.js, ",
    "--env-file=.env c.js, ",
    "--env-file=.env.mine c.js, ",
    "--env-file=.env.production c.js, left-out package.json:0",
    "c.js dotenv_config_path=.env.production, left-out package.json:0"
  })
  void knowsWhatAStartScriptChanges(String words, String problem) {
    write(
        temp,
        """
        package.json: {"scripts": {"start": "node %s"}}
        .gitignore: .env.mine
        a.ts: enum A { B }
        b.js: require('mapped')
        c.js
        .env
        .env.mine
        .env.production
        """
            .formatted(words));
    assertThat(problems(walk(temp).diagnostics()))
        .isEqualTo(problem == null ? List.of() : List.of(problem));
  }

  @Test
  void saysWhereOnlyNamedFilesShipAndWhereAScriptIsTooLargeToRead() throws IOException {
    write(temp, "package.json: {}\nindex.js: require('./huge')");
    try (var huge = new RandomAccessFile(temp.resolve("huge.js").toFile(), "rw")) {
      huge.setLength(49 << 20);
    }
    assertThat(walk(temp).diagnostics())
        .extracting(found -> found.id().toString())
        .containsExactly("script-too-large", "nameless-package");
  }

  @Test
  void saysWhenTheShippedFilesShareNoFolder() throws IOException {
    Path far = temp.toRealPath().relativize(Path.of("/bin/sh").toRealPath());
    write(temp, "main.js: start(__dirname + '/" + far + "')");
    assertThat(walk(temp.resolve("main.js")).diagnostics())
        .extracting(found -> found.id().toString())
        .contains("whole-paths");
  }

  @Test
  void warnsOfAnAbsoluteSpecifierIntoTheProject() throws IOException {
    NodeApp app = walkEntry("require('" + temp.toRealPath() + "/lib.js')");
    assertThat(problems(app.diagnostics())).containsExactly("absolute-import index.js:2");
  }

  @Test
  void shipsADevDependencyThatALibraryMayLoadByName() {
    write(
        temp,
        """
        package.json: {"name": "app", "devDependencies": {"pretty": "1", "tester": "1"}}
        index.js: logger({ target: 'pretty' }); say('tester')
        node_modules/pretty/index.js
        node_modules/tester/index.js
        """);
    NodeApp app = walk(temp);
    assertThat(app.diagnostics()).isEmpty();
    assertThat(shipped(app))
        .contains("node_modules/pretty/index.js")
        .doesNotContain("node_modules/tester/index.js");
  }

  @Test
  void letterCaseIsForgivenInTheEntryAndNamedInAGlob() {
    write(
        temp,
        """
        package.json: {"name": "app", "bin": "Main.js", "files": ["Views/**"]}
        main.js
        views/a
        """);
    NodeApp app = walk(temp);
    assertThat(app.shipment().entry()).isEqualTo("main.js");
    assertThat(problems(app.diagnostics())).containsExactly("letter-case views:0");
  }

  @Test
  void warnsOfAComputedNameWhoseCandidatesStayOut() {
    write(temp, "main.js: require('./' + name)\nplugin.js");
    assertThat(problems(walk(temp.resolve("main.js")).diagnostics()))
        .containsExactly("computed-import main.js:1");
  }
}
