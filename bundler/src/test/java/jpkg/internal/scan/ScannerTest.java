package jpkg.internal.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import jpkg.internal.testing.Oracles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScannerTest {
  private static final String SPECIFIERS_BY_ACORN =
      """
      input.files.map((file) => {
        const source = require('fs').readFileSync(file, 'utf8');
        const parse = (sourceType) => require(input.acorn).parse(source, {ecmaVersion: 'latest', sourceType, locations: true, allowReturnOutsideFunction: true});
        const found = [];
        const visit = (node) => {
          const named = node.callee?.name === 'require' ? node.arguments[0] : node.source;
          if (typeof named?.value === 'string') found.push(`${named.value}:${node.loc.start.line}`);
          for (const child of Object.values(node).flat()) if (child?.type) visit(child);
        };
        try { visit(parse('module')); } catch { visit(parse('script')); }
        return found;
      })""";

  @Test
  void findsWhatAcornFindsInPublishedPackages() throws IOException {
    Path acorn = Oracles.npmPackage("acorn", "8.19.2");
    var files = new ArrayList<String>();
    for (Path root :
        List.of(
            acorn,
            Oracles.npmPackage("eslint", "10.17.0"),
            Oracles.npmPackage("terser", "5.51.4"),
            Oracles.npmPackage("tsx", "4.23.16"))) {
      try (Stream<Path> all = Files.walk(root)) {
        all.map(Path::toString).filter(name -> name.matches(".*\\.[cm]?js")).forEach(files::add);
      }
    }
    JsonArray expected =
        Oracles.evaluate(24, SPECIFIERS_BY_ACORN, Map.of("acorn", acorn.toString(), "files", files))
            .getAsJsonArray();
    int count = 0;
    for (int i = 0; i < files.size(); i++) {
      var found = new ArrayList<String>();
      for (Reference reference :
          Script.read(Files.readAllBytes(Path.of(files.get(i))), false).references()) {
        if (reference.kind() == Reference.Kind.REQUIRE
            || reference.kind() == Reference.Kind.IMPORT) {
          found.add(reference.text() + ":" + reference.line());
        }
      }
      List<String> byAcorn =
          expected.get(i).getAsJsonArray().asList().stream().map(JsonElement::getAsString).toList();
      count += byAcorn.size();
      assertThat(found).as(files.get(i)).containsAll(byAcorn);
      // Only aliases and paths, which the oracle doesn't follow, may add to them.
      if (!Files.readString(Path.of(files.get(i))).matches("(?s).*(createRequire|__dirname).*")) {
        assertThat(found).as(files.get(i)).hasSameSizeAs(byAcorn);
      }
    }
    assertThat(count).isGreaterThan(900);
  }

  /** A question mark stands after what is guarded. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = " ⇒ ",
      quoteCharacter = '¦',
      textBlock =
          """
      /* require('a') */ "require('b')"; `require('c') ${require('d')}` // require('e') ⇒ REQUIRE d
      if (x) /'/.test(y); require('a') ⇒ REQUIRE a
      x = (a) / 2; require('a'); y = b / 3 ⇒ REQUIRE a
      x = a.return / 2; require('a'); b++ / 3; require('b'); 1 / 2 ⇒ REQUIRE a, REQUIRE b
      function f() {} /[/"]/.test(y); require(`a`) ⇒ REQUIRE a
      x.require('a'); module.require('b'); require('c' + '/\\x64') ⇒ REQUIRE b, REQUIRE c/d
      try { require('a') } catch (e) { require('b') } require('c') ⇒ REQUIRE a?, REQUIRE b?, REQUIRE c
      import('a').then(f).catch(g); import('b').then(f, g); import('c').then(f) ⇒ IMPORT a?, IMPORT b?, IMPORT c
      require('a', 'may-exclude'); require('b', 'must-exclude') ⇒ REQUIRE a?, EXCLUDE b?
      (function (require, module) { require('a') }); require('b') ⇒ REQUIRE a?, REQUIRE b
      import a, * as b from 'a'; import 'b'; export * as "x y" from 'c'; export { from } from 'd'; export { e } ⇒ IMPORT a, IMPORT b, IMPORT c, IMPORT d
      import type A from 'a'; import type from 'b'; export type { C } from 'c'; import { type D } from 'd' ⇒ IMPORT b, IMPORT d
      let a: import('a').A; let b: typeof import('b'); import c = require('c'); import type d = require('d') ⇒ REQUIRE c
      x = a! / 2; require('a'); 1 / 2 ⇒ REQUIRE a
      import { createRequire as c } from 'm'; f(() => load('a')); const load = c(import.meta.url); load.resolve('b') ⇒ IMPORT m, REQUIRE a, REQUIRE_RESOLVE b
      (0, m.createRequire)(__filename)('a'); const r = createRequire(cwd); r('b') ⇒ REQUIRE a, REQUIRE b?
      require.resolve('a', { paths }); import.meta.resolve('b') ⇒ REQUIRE_RESOLVE a?, IMPORT_RESOLVE b?
      require('./a/' + x); import(`./b/c-${x}.js`); require(path.join(__dirname, 'd', x)) ⇒ COMPUTED ./a/, COMPUTED ./b/c-, COMPUTED ./d/
      f(path.join(__dirname, '..', 'a')); f(`${__dirname}/b`); f(__dirname + '/c/' + x) ⇒ PATH ../a?, PATH ./b?, PATH ./c?
      fs.readFileSync(new URL('./a%20b?x', import.meta.url)); new Worker(resolve(import.meta.dirname, 'w')) ⇒ READ ./a b, RUN ./w
      const d = dirname(fileURLToPath(import.meta.url)); fs.writeFileSync(join(d, 'a'), x); f((d) => join(d, 'b')) ⇒ PATH .?, WRITE ./a
      fs.copyFileSync(x, __dirname + '/a'); fs.writeFileSync(path.resolve(__dirname, x), y) ⇒ WRITE ./a, WRITE .?
      const p = __dirname + '/a'; if (fs.existsSync(p)) fs.readFileSync(p) ⇒ READ ./a?
      if (!process.pkg) fs.writeFileSync(__dirname + '/a', x) ⇒ WRITE ./a?
      app.register('a'); require('module').register('b', parent) ⇒ REQUIRE module, IMPORT_RESOLVE b?
      require(x === 'a' ? './b' : f('c') ? 'd' : 'e'); import(x || 'f') ⇒ REQUIRE ./b?, REQUIRE d?, REQUIRE e?, IMPORT f?
      for (const x of ['./a', 'b']) require(x); require('./c') ⇒ REQUIRE ./c, CANDIDATE ./a?
      const x = ['./a']; require('./c') ⇒ REQUIRE ./c
      dynamicImport('../a.mjs'); require('./b.js') ⇒ MENTION ../a.mjs?, REQUIRE ./b.js
      """)
  void finds(String source, String expected) {
    List<String> found =
        Script.read(source.getBytes(UTF_8), true).references().stream()
            .map(
                reference ->
                    reference.kind() + " " + reference.text() + (reference.guarded() ? "?" : ""))
            .toList();
    assertThat(String.join(", ", found)).isEqualTo(expected);
  }

  @Test
  void readsFilesAsEditorsSaveThem() {
    String source = "\uFEFF#!/usr/bin/env node '\r\n// é\r\n<p>it's</p>\r\nimport\u00a0'./größe'";
    assertThat(Script.read(source.getBytes(UTF_8), false).references())
        .containsExactly(new Reference(Reference.Kind.IMPORT, "./größe", 4, false, Timing.AT_LOAD));
  }

  @Test
  void takesAnyInput() {
    String[] pieces =
        ("( ) { } [ ] ` ${ ' \" / /* */ \\ \n . , = => + ! : require import export from try catch const x join URL new"
                + " __dirname import.meta.url createRequire resolve 'a' './a.js' '\\u{ '\\x é as type")
            .split(" ", -1);
    var random = new Random(3);
    for (int round = 0; round < 200_000; round++) {
      var source = new StringBuilder();
      random
          .ints(random.nextInt(16), 0, pieces.length)
          .forEach(i -> source.append(pieces[i]).append(random.nextBoolean() ? " " : ""));
      long lines = source.chars().filter(c -> c == '\n').count() + 1;
      for (Reference reference :
          Script.read(source.toString().getBytes(UTF_8), round % 2 == 0).references()) {
        assertThat(reference.line()).isBetween(1, (int) lines);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(",
        "`${",
        "=/[",
        "import ",
        "join(",
        "!",
        "a.createRequire(",
        "import('a').then("
      })
  void takesEndlessRepetition(String piece) {
    byte[] source = (piece.repeat(200_000) + "\n;require('last')").getBytes(UTF_8);
    assertThat(Script.read(source, false).references())
        .extracting(Reference::text)
        .endsWith("last");
  }
}
