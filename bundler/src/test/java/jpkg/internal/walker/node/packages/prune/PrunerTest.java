package jpkg.internal.walker.node.packages.prune;

import static jpkg.internal.testing.Tree.shipped;
import static jpkg.internal.testing.Tree.walk;
import static jpkg.internal.testing.Tree.write;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrunerTest {
  private static final String APP =
      """
      package.json: {"name": "app", "dependencies": {"a": "1", "types-only": "1"}}
      index.js
      own.md
      node_modules/types-only/index.d.ts
      node_modules/a/package.json: {"name": "a"}
      node_modules/a/index.js
      node_modules/a/LICENSE.md
      node_modules/a/README.md: 12345
      node_modules/a/index.js.map: 678
      node_modules/a/lib.es5.d.ts
      node_modules/a/man/a.1
      node_modules/a/test/helper.js
      node_modules/a/templates/README.md
      node_modules/a/stock/README.md
      """;

  @TempDir Path temp;

  @Test
  void dropsClutterFromInstalledPackagesAndCountsIt() {
    Pruned pruned = Pruner.prune(walk(write(temp, APP)), new PackageSurveys());
    assertThat(pruned.paths())
        .map(path -> path.replace("node_modules/a/", ""))
        .containsExactly(
            "README.md",
            "index.js.map",
            "lib.es5.d.ts",
            "man/a.1",
            "stock/README.md",
            "test/helper.js");
    assertThat(pruned.bytesSaved()).isEqualTo(8);
    assertThat(shipped(pruned.app()))
        .doesNotContainAnyElementsOf(pruned.paths())
        .contains("own.md");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ⇒ ",
      quoteCharacter = '¦',
      textBlock =
          """
      node_modules/a/index.js: read(dirname(__filename), `lib.${target}.d.ts`) ⇒ lib.es5.d.ts
      node_modules/a/index.js: show(join(root(__dirname), 'man', page)) ⇒ man/a.1
      node_modules/a/index.js: copy(join(import.meta.dirname, kind)) ⇒ stock/README.md
      node_modules/a/index.js: require('./test/helper') ⇒ test/helper.js
      node_modules/a/index.js: require('./test/' + name) ⇒ test/helper.js
      node_modules/a/package.json: {"exports": {"./testing": "./test/helper.js"}} ⇒ test/helper.js
      node_modules/a/help -> README.md ⇒ README.md
      plugin.js: require('a/test/helper') ⇒ test/helper.js
      index.js: read(dirname(require.resolve('a')), 'README.md') ⇒ README.md
      """)
  void sparesWhatCodeMayRead(String change, String spared) {
    Pruned pruned = Pruner.prune(walk(write(temp, APP + change)), new PackageSurveys());
    assertThat(shipped(pruned.app())).contains("node_modules/a/" + spared);
    assertThat(pruned.paths()).contains("node_modules/a/index.js.map");
  }

  @Test
  void aSecondTargetReadsNoPackageAgain() throws IOException {
    var app = walk(write(temp, APP));
    var surveys = new PackageSurveys();
    Pruned first = Pruner.prune(app, surveys);
    Files.move(temp.resolve("node_modules"), temp.resolve("gone"));
    assertThat(Pruner.prune(app, surveys).paths()).isNotEmpty().isEqualTo(first.paths());
  }
}
