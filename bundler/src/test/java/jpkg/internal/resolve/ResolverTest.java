package jpkg.internal.resolve;

import static jpkg.internal.testing.Tree.write;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jpkg.internal.testing.Oracles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResolverTest {
  private static final String TREE =
      """
      package.json: {"name": "self", "exports": {".": "./a.js", "./x": {"import": "./b.mjs"}}, "imports": {"#a": "./a.js", "#p/*": "./dir/*.js", "#dep": "legacy", "#sub/*": "legacy/*",  "#c": {"require": "./a.js", "default": "./b.mjs"}, "#bad": "../a.js"}}
      a.js
      a.json
      a/index.js
      b.mjs
      data.json
      addon.node
      types.ts
      a b.js
      a%20b.js
      dir/index.json
      dir/one.js
      scoped/package.json: {"main": "lib"}
      scoped/lib/index.js
      link.js -> dir/one.js
      linked -> dir
      loop -> loop
      node_modules/file.js
      node_modules/.hidden/index.js
      node_modules/legacy/package.json: \uFEFF{"main": "./lib/main", "exports": null, "version": 3}
      node_modules/typed/package.json: {"type": 3}
      node_modules/typed/index.js
      node_modules/named/package.json: {"name": null}
      node_modules/named/index.js
      node_modules/legacy/lib/main.js
      node_modules/legacy/extra.js
      node_modules/legacy/node_modules/bare/other.js
      node_modules/bare/index.js
      node_modules/stale/package.json: {"main": "gone.js"}
      node_modules/stale/index.js
      node_modules/mainless/package.json: {"main": "gone.js"}
      node_modules/sloppy/package.json: {"main": ["x.js"], "exports": false, "type": "odd"}
      node_modules/sloppy/index.js
      node_modules/slash/package.json: {"main": "./lib/"}
      node_modules/slash/lib.js
      node_modules/slash/lib/index.js
      node_modules/broken/package.json: {"main":
      node_modules/broken/index.js
      node_modules/@s/p/package.json: {"exports": {".": [{"browser": "./b.js"}, "bad", {"node": {"import": "./i.js", "require": "./r.js"}}], "./sync": {"module-sync": "./i.js", "default": "./r.js"}, "./addon": {"node-addons": "./i.js", "default": "./r.js"}, "./*": "./lib/*.js", "./*.js": "./lib/*.js", "./deep/*": null, "./deep/open/*": "./lib/*.js", "./out": "./../a.js", "./old/": "./lib/", "./none": [], "./num": {"0": "./i.js"}, "./twice": "./r.js", "./twice": "./i.js"}}
      node_modules/@s/p/i.js
      node_modules/@s/p/r.js
      node_modules/@s/p/lib/x.js
      node_modules/@s/p/lib/deep/x.js
      node_modules/mixed/package.json: {"exports": {".": "./index.js", "node": "./index.js"}}
      node_modules/mixed/index.js
      node_modules/sugar/package.json: {"name": "sugar", "exports": {"default": "./d.js", "node": "./n.js"}}
      node_modules/sugar/d.js
      node_modules/sugar/n.js
      node_modules/pn -> .pnpm/pn@1/node_modules/pn
      node_modules/.pnpm/pn@1/node_modules/pn/index.js
      node_modules/.pnpm/pn@1/node_modules/bare/index.js
      node_modules/fs/index.js
      node_modules/test/index.js
      """;

  private static final String SPECIFIERS =
      """
      .|..|./|../|./a|./a/|./a/.|./a.js|./a.js/|./A.js|../a|./b|./b.mjs|./b.mjs?x|./data|./addon|./types|./types.ts\
      |./a b.js|./a%20b.js|./dir|./dir%2fone.js|.//dir//one.js|./gone/../a.js|./scoped|./link.js|./linked/one.js\
      |./linked/../a.js|./loop|./node_modules/sugar|./node_modules/pn/../file.js|self|self/x|self/a.js|#a|#p/one|#p/../a\
      |#dep|#sub/extra|#sub/extra.js|typed|named|#c|#bad|#none|#|file|file.js|.hidden|legacy|legacy/|legacy/extra|legacy/extra.js\
      |legacy/package.json|legacy/../file.js|bare|bare/other.js|bare/index.js|stale|mainless|sloppy|slash|broken|broken/index.js\
      |@s|@s/p|@s/p/|@s/p/sync|@s/p/addon|@s/p/x|@s/p/x.js|@s/p/deep/x|@s/p/deep/open/x|@s/p/../p/i|@s/p/out|@s/p/old/x.js\
      |@s/p/none|@s/p/num|@s/p/twice|mixed|sugar|sugar/n.js|pn|fs|fs/|node:fs|test|absent""";

  private static final String ANSWERS_BY_NODE =
      """
      import('data:text/javascript,export default import.meta.resolve').then(({default: resolve}) =>
        input.map(([parent, specifier, esm]) => {
          const {pathToFileURL, fileURLToPath} = require('url');
          try {
            const found = esm === 'true' ? resolve(specifier, pathToFileURL(parent).href) : require('module').createRequire(parent).resolve(specifier);
            if (require('module').isBuiltin(found)) return 'external';
            const file = esm === 'true' ? fileURLToPath(found) : found;
            return require('fs').statSync(file).isFile() ? require('fs').realpathSync(file) : 'failed';
          } catch { return 'failed'; }
        }))""";

  @ParameterizedTest
  @ValueSource(ints = {22, 24, 26})
  void agreesWithNode(int major, @TempDir Path temp) throws IOException {
    DiskEntry root = DiskEntry.of(write(temp.resolve("app"), TREE));
    var manifests = new Manifests(root);
    var questions = new ArrayList<List<String>>();
    var answers = new ArrayList<Resolution>();
    for (String from :
        List.of(
            "",
            "dir",
            "scoped/lib",
            "node_modules/legacy/lib",
            "node_modules/sugar",
            "node_modules/pn")) {
      DiskEntry folder = root.find(from);
      for (String specifier : SPECIFIERS.split("\\|", -1)) {
        for (boolean esm : List.of(false, true)) {
          questions.add(List.of(folder.path().resolve("from.js").toString(), specifier, "" + esm));
          answers.add(Resolver.resolve(manifests, folder, specifier, esm));
        }
      }
    }
    JsonArray expected = Oracles.evaluate(major, ANSWERS_BY_NODE, questions).getAsJsonArray();
    var wrong = new ArrayList<String>();
    for (int i = 0; i < questions.size(); i++) {
      Resolution answer = answers.get(i);
      String actual =
          answer instanceof Resolution.Found found
              ? found.file().toString()
              : answer instanceof Resolution.Failed ? "failed" : "external";
      boolean binding = !(answer instanceof Resolution.Found found) || found.plain();
      if (binding && !actual.equals(expected.get(i).getAsString())) {
        wrong.add(questions.get(i) + ": " + actual + ", not " + expected.get(i));
      }
    }
    assertThat(wrong).isEmpty();
    assertThat(answers)
        .filteredOn(answer -> answer instanceof Resolution.Found found && found.plain())
        .hasSizeGreaterThan(300);
  }

  @Test
  void knowsEveryBuiltInModule() throws IOException {
    for (JsonElement name :
        Oracles.evaluate(26, "require('module').builtinModules", "").getAsJsonArray()) {
      assertThat(Builtins.has(name.getAsString())).as(name.getAsString()).isTrue();
    }
  }
}
