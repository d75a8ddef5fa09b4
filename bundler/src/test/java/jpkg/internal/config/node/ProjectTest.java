package jpkg.internal.config.node;

import static java.nio.charset.StandardCharsets.UTF_16;
import static jpkg.internal.testing.Tree.failure;
import static jpkg.internal.testing.Tree.problems;
import static jpkg.internal.testing.Tree.shipped;
import static jpkg.internal.testing.Tree.walk;
import static jpkg.internal.testing.Tree.write;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Dialect;
import jpkg.internal.model.Options;
import jpkg.internal.model.Reporter;
import jpkg.internal.vfs.Compression;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProjectTest {
  @TempDir Path temp;

  private static ProjectOptions pkg(Path configFile) {
    return new ProjectOptions(
        configFile, null, Dialect.PKG, ProjectOptions.defaults().hookContext());
  }

  private OpenProject locate() {
    return ProjectLocator.open(temp, ProjectOptions.defaults());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ⇒ ",
      quoteCharacter = '¦',
      textBlock =
          """
      {"name": "@a/my.app", "bin": "./a.js", "main": "lib"} ⇒ a.js ⇒ my.app
      {"name": "@a/b", "bin": {"a": "a.js", "b": "lib\\\\index.js"}} ⇒ lib/index.js ⇒ b
      {"bin": {"z": "a.js", "b": "index.js"}} ⇒ a.js ⇒ a
      {"name": "../up", "bin": {}, "main": "lib"} ⇒ lib/index.js ⇒ up
      {"name": null, "main": false, "dependencies": [], "engines": []} ⇒ index.js ⇒ index
      """)
  void findsTheEntryAndTheName(String manifest, String entry, String name) {
    write(temp, "a.js\nindex.js\nlib/index.js\npackage.json: \uFEFF" + manifest);
    assertThat(walk(temp).shipment().entry()).isEqualTo(entry);
    assertThat(locate().project().name()).isEqualTo(name);
  }

  @Test
  void aScriptBringsItsPackage() {
    write(
        temp,
        """
        package.json: {"name": "app", "main": "dist/esm/a.js", "pkg": {"targets": "linux, win"}}
        dist/esm/package.json: {"type": "module"}
        dist/esm/a.js
        """);
    Path script = temp.resolve("dist/esm/a.js");
    OpenProject project = ProjectLocator.open(script, ProjectOptions.defaults());
    assertThat(project.project().name()).isEqualTo("app");
    assertThat(targets(project)).containsExactly("linux", "win");
    assertThat(ProjectLocator.open(script, pkg(null)).project().name()).isEqualTo("a");
    assertThat(targets(ProjectLocator.open(script, pkg(null)))).isEmpty();
    assertThat(targets(ProjectLocator.open(script, pkg(temp.resolve("package.json"))))).hasSize(2);
    assertThat(
            failure(() -> ProjectLocator.open(temp, pkg(temp.resolve("package.json"))))
                .id()
                .toString())
        .isEqualTo("config-with-package");
  }

  @Test
  void theFirstConfigFileHidesTheOthersButNotTheDependencies() {
    write(
        temp,
        """
        package.json: {"dependencies": {"a": "1"}, "pkg": {"compress": "Brotli"}}
        .pkgrc: {"compress": "GZip", "public": true, "asset": "a"}
        .pkgrc.json: {"compress": "Zstd"}
        index.js
        node_modules/a/index.js
        """);
    OpenProject project = locate();
    assertThat(configured(project).values())
        .isEqualTo(Map.of(Options.COMPRESS, Compression.GZIP, Options.PUBLIC, true));
    assertThat(problems(project.diagnostics()))
        .containsExactly("hidden-config package.json:0", "unknown-config-key .pkgrc:0");
    assertThat(project.diagnostics().get(1).fix()).contains("\"assets\"");
    assertThat(shipped(walk(temp))).contains("node_modules/a/index.js");
  }

  @Test
  void aConfigInTheFormOfAPackageCanBeTheInput() {
    write(
        temp,
        """
        cli.config.json: {"name": "cli", "bin": "a.js", "files": ["data"], "pkg": {"assets": "b.txt"}}
        a.js
        b.txt
        data/c
        """);
    assertThat(shipped(walk(temp.resolve("cli.config.json"), pkg(null))))
        .containsExactly("a.js", "b.txt", "data/c");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ⇒ ",
      quoteCharacter = '¦',
      textBlock =
          """
      {⏎"name": "a",⏎} ⇒ invalid-json package.json:3 ⇒ not valid JSON
      {} {} ⇒ invalid-json package.json:1 ⇒ not valid JSON
      {"name": ⇒ invalid-json package.json:1 ⇒ ends too soon
      [] ⇒ wrong-type package.json:0 ⇒ an array
      {"name": 1} ⇒ wrong-type package.json:0 ⇒ "name" is a number
      {"bin": ["a"]} ⇒ wrong-type package.json:0 ⇒ "bin" is an array
      {"dependencies": {"a": 1}} ⇒ wrong-type package.json:0 ⇒ "dependencies.a" is a number
      {"pkg": "a"} ⇒ wrong-type package.json:0 ⇒ "pkg" is a string
      {"pkg": {"assets": ["a", 1]}} ⇒ wrong-type package.json:0 ⇒ "pkg.assets" holds a number
      {"pkg": {"public": "yes"}} ⇒ wrong-type package.json:0 ⇒ "pkg.public" is a string
      {"pkg": {"transform": "a"}} ⇒ wrong-type package.json:0 ⇒ "pkg.transform"
      {"pkg": {"dictionary": {"a": {"scripts": {}}}}} ⇒ wrong-type package.json:0 ⇒ "pkg.dictionary.a.scripts"
      {"pkg": {"patches": {"a": ["b"]}}} ⇒ invalid-config package.json:0 ⇒ "pkg.patches.a"
      {"pkg": {"assets": "{1..99999}"}} ⇒ invalid-config package.json:0 ⇒ too complex
      {"pkg": {"ignore": "*.js"}} ⇒ ignored-entry index.js:0 ⇒ the entry
      {"bin": "dist/cli.js"} ⇒ missing-entry package.json:0 ⇒ dist/cli.js doesn't exist
      {"bin": "loop.js"} ⇒ missing-entry package.json:0 ⇒ loop of symbolic links
      """)
  void namesTheFileAndTheFault(String manifest, String problem, String words) {
    write(temp, "index.js\nloop.js -> loop.js\npackage.json: " + manifest);
    Finding error = failure(() -> walk(temp));
    assertThat(problems(List.of(error))).containsExactly(problem);
    assertThat(error.cause()).contains(words);
    assertThat(error.fix()).isNotEmpty();
  }

  @Test
  void refusesJsonPastItsLimitsOrInAnotherEncoding() throws IOException {
    write(temp, "package.json: {\"a\": " + "[".repeat(200_000));
    assertThat(failure(this::locate).id()).hasToString("json-too-deep");
    write(temp, "package.json: {}" + " ".repeat(16 << 20));
    assertThat(failure(this::locate).id()).hasToString("json-too-large");
    Files.writeString(temp.resolve("package.json"), "{}", UTF_16);
    assertThat(failure(this::locate).cause()).contains("UTF-16");
  }

  @Test
  void namesAMissingInputOrConfig() {
    Path absent = write(temp, "a.js").resolve("absent");
    assertThat(failure(() -> walk(absent)).file()).isEqualTo(absent.toString());
    assertThat(failure(() -> walk(temp.resolve("a.js"), pkg(absent))).file())
        .isEqualTo(absent.toString());
  }

  private BuildRequest configured(OpenProject project) {
    var silent = new Reporter((step, done, total) -> {}, OutputStream.nullOutputStream());
    return PkgSettings.withConfig(
        BuildRequest.of(temp, temp, Dialect.JPKG, Map.of()), project, silent);
  }

  private List<String> targets(OpenProject project) {
    return configured(project).list(Options.TARGETS);
  }
}
