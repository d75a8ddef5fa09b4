package jpkg.internal.config.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Dialect;
import jpkg.internal.model.Options;
import jpkg.internal.model.Reporter;
import jpkg.internal.testing.Tree;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PkgSettingsTest {
  @TempDir Path temp;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          'license': 'MIT'                                     | []
          'license': 'ISC', 'private': false                   | []
          'license': '(GPL-3.0 OR Apache-2.0)'                 | []
          'license': 'Apache License, Version 2.0'             | []
          'licenses': [{'type': 'Mine'}, {'type': 'BSD'}]      | []
          'license': 'MIT', 'private': true                    | [source-ships]
          'license': 'MIT', 'private': 'true'                  | [source-ships]
          'license': 'UNLICENSED'                              | [source-ships]
          'license': 'GPL-3.0'                                 | [source-ships]
          'name': 'a'                                          | [source-ships]
          'pkg': {'public': true}                              | []
          'pkg': {'sourceless': true}                          | []
          'license': 'MIT', 'pkg': {'seaConfig': {}}           | [pkg-sea-config]
          """)
  void warnsOfTheSourceOnlyWherePkgHidesIt(String fields, String ids) {
    assertThat(idsOf(fields, request(""))).hasToString(ids);
  }

  @Test
  void aScriptHasALicenceOnlyThroughItsConfig() {
    BuildRequest script = request("index.js");
    assertThat(idsOf("'license': 'MIT'", script)).containsExactly("source-ships");
    assertThat(idsOf("'license': 'MIT'", script.with(Options.CONFIG, temp.resolve("package.json"))))
        .isEmpty();
  }

  @Test
  void pkgsVariableNamesARuntime() {
    BuildRequest request = request("").withEnvironment(Map.of("PKG_NODE_PATH", "node"));
    assertThat(idsOf("'license': 'MIT'", request)).containsExactly("pkg-node-path");
  }

  private BuildRequest request(String input) {
    return BuildRequest.of(temp, Path.of(input), Dialect.PKG, Map.of());
  }

  private List<String> idsOf(String fields, BuildRequest given) {
    Tree.write(temp, "index.js\npackage.json: {" + fields.replace('\'', '"') + "}");
    var reporter = new Reporter((step, done, total) -> {}, OutputStream.nullOutputStream());
    BuildRequest request = PkgSettings.withEnvironment(given, reporter);
    try (OpenProject project = NodeConfig.open(request.input(), request, reporter)) {
      PkgSettings.withConfig(request, project, reporter);
    }
    return reporter.diagnostics().stream().map(each -> each.id().toString()).toList();
  }
}
