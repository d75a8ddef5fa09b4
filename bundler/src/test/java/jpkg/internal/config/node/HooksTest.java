package jpkg.internal.config.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jpkg.internal.testing.Tree.failure;
import static jpkg.internal.testing.Tree.file;
import static jpkg.internal.testing.Tree.text;
import static jpkg.internal.testing.Tree.walk;
import static jpkg.internal.testing.Tree.write;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.Dialect;
import jpkg.internal.model.node.NodeApp;
import jpkg.internal.testing.Oracles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HooksTest {
  @TempDir Path temp;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

  private ProjectOptions options(Path hooksModule) {
    var context = new HookContext(temp, Map.of("WORD", "hello"), () -> Oracles.node(24), printed);
    return new ProjectOptions(null, hooksModule, Dialect.JPKG, context);
  }

  private void runHooks(Path hooksModule) {
    try (OpenProject project = ProjectLocator.open(temp, options(hooksModule))) {
      project.config().preBuild();
      project.config().postBuild(temp.resolve("a $(b)"));
    }
  }

  @Test
  void shellHooksGetTheOutputAsText() {
    write(
        temp,
        """
        .pkgrc: {"preBuild": "echo $WORD", "postBuild": "echo \\"${PKG_OUTPUT##*/}\\" >&2"}
        """);
    runHooks(null);
    assertThat(printed.toString(UTF_8)).isEqualTo("hello\na $(b)\n");
  }

  @Test
  void functionHooksShareOneProcess() {
    write(
        temp,
        """
        pkg.config.mjs: let calls = 0; export default { preBuild: async () => process.stdout.write(`${++calls}`), postBuild: (output) => console.log(++calls, output === process.env.PKG_OUTPUT) }
        """);
    runHooks(null);
    assertThat(printed.toString(UTF_8)).isEqualTo("1\n2 true\n");
  }

  @Test
  void aHooksModuleBeatsTheConfig() {
    write(
        temp,
        """
        .pkgrc: {"preBuild": "echo config", "postBuild": "echo config"}
        hooks.cjs: exports.preBuild = () => console.log('module')
        """);
    runHooks(temp.resolve("hooks.cjs"));
    assertThat(printed.toString(UTF_8)).isEqualTo("module\nconfig\n");
  }

  @Test
  void aJavaScriptConfigTransformsLogsAndBuildsGlobsOnItsFolder() throws IOException {
    write(
        temp,
        """
        pkg.config.js: module.exports = { assets: __dirname + '/data/*', log: (log) => log.warn('met'), transform: (file, contents) => file.endsWith('.txt') ? `${contents}ß` : undefined }
        index.js: kept
        data/a.txt: grö
        """);
    NodeApp app = walk(temp, options(null));
    assertThat(text(app, "data/a.txt")).isEqualTo("größ");
    assertThat(text(app, "index.js")).isEqualTo("kept");
    assertThat(file(app, "data/a.txt").reason().detail()).isEqualTo("./data/*");
    assertThat(app.diagnostics())
        .map(it -> it.id() + ": " + it.cause())
        .containsExactly("config-log: met");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ⇒ ",
      quoteCharacter = '¦',
      textBlock =
          """
      module.exports = { ⇒ config-failed ⇒ SyntaxError
      process.exit(0) ⇒ config-failed ⇒ ended the process
      module.exports = () => ({}) ⇒ wrong-type ⇒ exports a function
      exports.assets = () => [] ⇒ wrong-type ⇒ "assets" is a function
      exports.preBuild = 'exit 3' ⇒ hook-failed ⇒ exited with 3
      exports.postBuild = async () => { throw new Error('no key') } ⇒ config-failed ⇒ no key
      """)
  void aFailureFailsTheBuild(String config, String id, String words) {
    write(temp, "pkg.config.cjs: " + config);
    Finding error = failure(() -> runHooks(null));
    assertThat(error.id()).hasToString(id);
    assertThat(error.file()).isEqualTo("pkg.config.cjs");
    assertThat(error.cause()).contains(words);
  }
}
