package jpkg.internal.config.node;

import static jpkg.internal.testing.Tree.failure;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.RuntimeSource;
import jpkg.internal.model.Archiving;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Dialect;
import jpkg.internal.model.Options;
import jpkg.internal.model.ReleaseFormat;
import jpkg.internal.model.Reporter;
import jpkg.internal.testing.Tree;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionKeysTest {
  @TempDir Path temp;
  private final Reporter reporter =
      new Reporter((step, done, total) -> {}, OutputStream.nullOutputStream());

  private BuildRequest request(String input, Dialect dialect) {
    return BuildRequest.of(temp, Path.of(input), dialect, Map.of());
  }

  private BuildRequest configured(String keys) {
    return configured(keys, request("app", Dialect.JPKG));
  }

  private BuildRequest configured(String keys, BuildRequest request) {
    Tree.write(
        temp,
        "app/index.js\napp/key.p12\napp/package.json: {}\napp/.pkgrc: {"
            + keys.replace('\'', '"')
            + "}");
    try (OpenProject project = NodeConfig.open(request.input(), request, reporter)) {
      reporter.report(project.diagnostics());
      return PkgSettings.withConfig(request, project, reporter);
    }
  }

  @Test
  void aKeyIsItsFlagInCamelCase() {
    assertThat(
            configured(
                    """
        'appVersion': 'v1.2.3', 'prune': true, 'locales': 'en, de', 'unpack': ['{a,b}'], 'archive': true,
        'runtimeSource': 'NPM', 'formats': ['deb', 'tar.xz'], 'env': {'PORT': 80, 'A': 'b=c'}, 'noBytecode': true,
        'target': 'win', 'script': '', 'options': []"""
                        .replace('\n', ' '))
                .values())
        .isEqualTo(
            Map.of(
                Options.APP_VERSION,
                "1.2.3",
                Options.PRUNE,
                true,
                Options.LOCALES,
                List.of("en", "de"),
                Options.UNPACK,
                List.of("{a,b}"),
                Options.ARCHIVE,
                Archiving.AUTO,
                Options.RUNTIME_SOURCE,
                RuntimeSource.NPM,
                Options.FORMATS,
                List.of(ReleaseFormat.TAR_XZ, ReleaseFormat.DEB),
                Options.ENV,
                Map.of("PORT", "80", "A", "b=c"),
                Options.BYTECODE,
                false,
                Options.TARGETS,
                List.of("win")));
    assertThat(reporter.diagnostics()).isEmpty();
  }

  @Test
  void pathsStartAtTheConfigurationButForPkgsOwn() {
    BuildRequest request =
        configured("'icon': 'a.ico', 'outputPath': 'dist', 'signKeystore': 'key.p12'");
    assertThat(request.get(Options.ICON)).isEqualTo(temp.resolve("app/a.ico"));
    assertThat(request.get(Options.OUT_PATH)).isEqualTo(temp.resolve("dist"));
    assertThat(request.privateFiles()).containsExactly(temp.resolve("app/key.p12"));
  }

  @Test
  void aBuildTakesOutputAndAReleaseOutPath() {
    String keys = "'output': 'a', 'outPath': 'b'";
    assertThat(configured(keys).values()).containsOnlyKeys(Options.OUTPUT);
    assertThat(configured(keys, request("app", Dialect.JPKG).asRelease()).values())
        .containsOnlyKeys(Options.OUT_PATH);
  }

  @Test
  void theCommandLineBeatsAKeyAndItsRivals() {
    BuildRequest given =
        request("app/index.js", Dialect.JPKG)
            .with(Options.STRICT, false)
            .with(Options.OUT_PATH, temp)
            .with(Options.SOURCELESS, true);
    assertThat(configured("'strict': true, 'output': 'a', 'script': 'b', 'bytecode': false", given))
        .isEqualTo(given);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "'prune': 'yes' | wrong-type",
        "'env': {'A': []} | wrong-type",
        "'env': 'PORT' | invalid-config",
        "'archive': 'rar' | invalid-config",
        "'output': 'dist/' | invalid-config",
        "'compress': 'lz4' | invalid-config"
      })
  void namesTheKeyThatIsWrong(String key, String id) {
    Finding error = failure(() -> configured(key));
    assertThat(error.id()).hasToString(id);
    assertThat(error.file()).isEqualTo(".pkgrc");
    assertThat(error.cause()).startsWith("\"" + key.split("'", -1)[1]);
  }

  @Test
  void whatPkgIgnoresHasNoEffectUnderItsCommandLine() {
    assertThat(configured("'output': 'a', 'build': true", request("app", Dialect.PKG)).values())
        .isEmpty();
    assertThat(reporter.diagnostics())
        .filteredOn(each -> each.id().toString().equals("unknown-config-key"))
        .extracting(Finding::cause)
        .containsExactly("\"build\" has no effect", "\"output\" has no effect");
  }

  @Test
  void besideANameBinAndLicenceKeepNpmsMeaning() {
    assertThat(
            configured("'name': 'a', 'bin': 'index.js', 'license': {'type': 'MIT'}, 'prune': true")
                .values())
        .isEqualTo(Map.of(Options.PRUNE, true, Options.NAME, "a"));
  }

  @Test
  void theManualHasEveryFlag() throws IOException {
    var manual = new StringBuilder();
    try (var pages = Files.newDirectoryStream(Path.of("../docs"), "*.md")) {
      for (Path page : pages) {
        manual.append(Files.readString(page));
      }
    }
    assertThat(Options.withKeys()).allMatch(option -> manual.indexOf("`" + option) >= 0);
  }
}
