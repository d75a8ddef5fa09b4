package jpkg.internal.walker.node;

import static jpkg.internal.testing.Tree.problems;
import static jpkg.internal.testing.Tree.shipped;
import static jpkg.internal.testing.Tree.walk;
import static jpkg.internal.testing.Tree.write;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import jpkg.internal.config.node.ProjectOptions;
import jpkg.internal.model.Dialect;
import jpkg.internal.model.node.NodeApp;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What ships under pkg's command line. */
class PkgRulesTest {
  @TempDir Path temp;

  private NodeApp pkg(String input, Path config) {
    return walk(
        temp.resolve(input),
        new ProjectOptions(config, null, Dialect.PKG, ProjectOptions.defaults().hookContext()));
  }

  @Test
  void aScriptBringsItsPackageOnlyThroughAConfig() {
    write(
        temp,
        """
        package.json: {"name": "app", "files": ["data"], "dependencies": {"named": "1", "other": "1"}}
        cli.js: require('named')
        data/a.txt
        node_modules/named/index.js
        node_modules/other/index.js
        """);
    NodeApp alone = pkg("cli.js", null);
    assertThat(shipped(alone))
        .containsExactly("cli.js", "node_modules/named/index.js", "package.json");
    assertThat(alone.diagnostics())
        .singleElement()
        .satisfies(
            note ->
                assertThat(note.id() + note.cause()).startsWith("unread-config").endsWith("other"));
    assertThat(shipped(pkg("cli.js", temp.resolve("package.json"))))
        .contains("data/a.txt", "node_modules/other/index.js");
  }

  @Test
  void aPathThroughTheAppsOwnFolderDoesNotMoveIt() {
    write(temp, "tool/index.js: require('../tool/x')\ntool/x.js");
    assertThat(shipped(pkg("tool/index.js", null))).containsExactly("index.js", "x.js");
    assertThat(shipped(walk(temp.resolve("tool/index.js"))))
        .containsExactly("tool/index.js", "tool/x.js");
  }

  @Test
  void aScriptThatAnOptionNamesShips() {
    write(
        temp,
        """
        index.js: log({ transport: { target: './transport.js' } }, { targets: [{ target: './second' }] })
        transport.js: require('./format')
        format.js
        second.js
        unused.js
        """);
    assertThat(shipped(pkg("index.js", null)))
        .containsExactly("format.js", "index.js", "second.js", "transport.js");
  }

  @Test
  void warnsOfAPackedFileThatAnAddonMayOpen() {
    write(
        temp,
        """
        index.js: const Database = require('db'); require('./plain');⏎new Database(path.join(__dirname, 'a.db'));⏎render(path.join(__dirname, 'a.html'));⏎load(__dirname + '/a.onnx');⏎extend(__dirname + '/a.so')
        plain.js: serve(path.join(__dirname, 'a.db'))
        a.db: SQLite\0
        a.html: <p>
        a.onnx: weights
        a.so
        node_modules/db/package.json: {}
        node_modules/db/index.js
        node_modules/db/build/db.node
        """);
    assertThat(temp.resolve("a.so").toFile().setExecutable(true)).isTrue();
    assertThat(problems(pkg("index.js", null).diagnostics()))
        .containsExactly(
            "path-for-addon index.js:2", "path-for-addon index.js:4", "path-for-addon index.js:5");
    assertThat(walk(temp.resolve("index.js")).diagnostics()).isEmpty();
  }
}
