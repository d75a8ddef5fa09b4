package jpkg.internal.walker.node;

import static jpkg.internal.testing.Tree.problems;
import static jpkg.internal.testing.Tree.shipped;
import static jpkg.internal.testing.Tree.text;
import static jpkg.internal.testing.Tree.walk;
import static jpkg.internal.testing.Tree.write;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import jpkg.internal.model.node.NodeApp;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfiguredFilesTest {
  @TempDir Path temp;

  @Test
  void scriptsAreScannedAndAssetsAreNot() {
    write(
        temp,
        """
        app/package.json: {"pkg": {"scripts": "jobs/*.js", "assets": ["/web", "!**/*.map", "data\\\\*.csv", "../shared/*.txt", "absent/**"]}}
        app/index.js
        app/jobs/a.js: require('../for-job')
        app/web/.a.js: require('../for-web')
        app/web/a.map
        app/data/a.csv
        app/for-job.js
        app/for-web.js
        shared/a.txt
        """);
    NodeApp app = walk(temp.resolve("app"));
    assertThat(shipped(app))
        .containsExactly(
            "app/data/a.csv",
            "app/for-job.js",
            "app/index.js",
            "app/jobs/a.js",
            "app/package.json",
            "app/web/.a.js",
            "shared/a.txt");
    assertThat(app.assets())
        .containsExactlyInAnyOrder("app/data/a.csv", "app/web/.a.js", "shared/a.txt");
    assertThat(problems(app.diagnostics())).isEmpty();
  }

  @Test
  void ignoreDropsAFileHoweverItWasFound() {
    write(
        temp.resolve("test"),
        """
        package.json: {"name": "app", "dependencies": {"a": "1", "b": "1", "absent": "1"}, "pkg": {"assets": "docs", "ignore": ["docs/**", "**/test/**", "!docs/keep", "node_modules/{b,absent}"]}}
        index.js
        docs/a
        docs/keep
        node_modules/a -> .pnpm/a@1/node_modules/a
        node_modules/.pnpm/a@1/node_modules/a/index.js
        node_modules/.pnpm/a@1/node_modules/a/test/a.js
        node_modules/b/package.json: {"dependencies": {"c": "1"}}
        node_modules/c/index.js
        """);
    assertThat(shipped(walk(temp.resolve("test"))))
        .containsExactly(
            "docs/keep",
            "index.js",
            "node_modules/.pnpm/a@1/node_modules/a/index.js",
            "node_modules/a -> .pnpm/a@1/node_modules/a",
            "package.json");
  }

  @Test
  void patchesApplyInOrderBeforeScanning() throws IOException {
    write(
        temp,
        """
        package.json: {"pkg": {"patches": {"index.js": ["name", "'./$&$$'", {"do": "prepend"}, "1;", {"do": "append"}, ";2"], "name$.js": [{"do": "erase"}, "3", "absent", ""]}}}
        index.js: require(name)
        name$.js: old
        """);
    NodeApp app = walk(temp);
    assertThat(text(app, "index.js")).isEqualTo("1;require('./name$');2");
    assertThat(text(app, "name$.js")).isEqualTo("3");
    assertThat(problems(app.diagnostics())).containsExactly("unmatched-patch package.json:0");
  }

  @Test
  void theDictionaryReplacesADependencysOwnField() throws IOException {
    write(
        temp,
        """
        package.json: {"dependencies": {"a": "1", "b": "1", "c": "1"}, "pkg": {"deployFiles": [["tool", "bin/tool"]], "dictionary": {"a": {"patches": {"index.js": ["old", "user's"]}}}}}
        index.js
        diary.txt
        node_modules/a/package.json: {"pkg": {"patches": {"index.js": ["old", "own"]}}}
        node_modules/a/index.js: old
        node_modules/b/package.json: {"pkg": {"assets": "../../diary.txt", "patches": {"index.js": ["old", "own"]}}}
        node_modules/b/index.js: old
        node_modules/c/package.json: {"pkg": {"assets": 1}}
        """);
    NodeApp app = walk(temp);
    assertThat(text(app, "node_modules/a/index.js")).isEqualTo("user's");
    assertThat(text(app, "node_modules/b/index.js")).isEqualTo("own");
    assertThat(shipped(app)).doesNotContain("diary.txt");
    assertThat(problems(app.diagnostics())).containsExactly("deploy-file package.json:0");
  }

  @Test
  void mustExcludeKeepsAFileOut() {
    write(
        temp,
        """
        package.json: {"name": "app"}
        index.js: require('./local', 'must-exclude')
        local.js
        """);
    assertThat(shipped(walk(temp))).containsExactly("index.js", "package.json");
  }

  @Test
  void aPatchedManifestLeavesResolutionToNode() {
    write(
        temp,
        """
        package.json: {"pkg": {"patches": {"node_modules/a/package.json": ["one", "two"]}}}
        index.js: require('a')
        node_modules/a/package.json: {"main": "one.js"}
        node_modules/a/one.js
        """);
    assertThat(walk(temp).graph().get(0).imports()).isEmpty();
  }
}
