package jpkg.internal.walker.node;

import static jpkg.internal.testing.Tree.problems;
import static jpkg.internal.testing.Tree.shipped;
import static jpkg.internal.testing.Tree.walk;
import static jpkg.internal.testing.Tree.write;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import jpkg.internal.model.Component;
import jpkg.internal.model.node.NodeApp;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstalledEntryTest {
  private static final String INSTALLED =
      """
      main.js
      .env
      node_modules/tool/package.json: {"name": "tool", "files": ["bin"], "devDependencies": {"mocha": "1"}}
      node_modules/tool/bin/package.json: {"type": "commonjs"}
      node_modules/tool/bin/cli.js: require('only-for-its-tests'); fs.writeFileSync(__dirname + '/log')
      node_modules/tool/demo.p12
      node_modules/plugin/package.json: {"name": "plugin"}
      node_modules/mocha/package.json: {"name": "mocha"}
      """;

  @TempDir Path temp;

  private static List<String> packages(NodeApp app) {
    return app.shipment().components().stream().map(Component::name).toList();
  }

  private NodeApp walkWith(String manifest) {
    return walk(write(temp, INSTALLED + manifest).resolve("node_modules/tool/bin/cli.js"));
  }

  @Test
  void theToolShipsWholeWithTheAppsDependenciesAndNoneOfItsFiles() {
    NodeApp app =
        walkWith(
            """
        package.json: {"dependencies": {"tool": "1", "plugin": "1", "absent": "1"}, "devDependencies": {"mocha": "1"}}""");
    assertThat(shipped(app))
        .containsExactly(
            "node_modules/plugin/package.json",
            "node_modules/tool/bin/cli.js",
            "node_modules/tool/bin/package.json",
            "node_modules/tool/demo.p12",
            "node_modules/tool/package.json");
    assertThat(app.diagnostics()).isEmpty();
  }

  @Test
  void aToolForDevelopmentBringsTheOthers() {
    NodeApp app =
        walkWith(
            """
        package.json: {"dependencies": {"plugin": "1"}, "devDependencies": {"tool": "1", "mocha": "1"}}""");
    assertThat(packages(app)).containsExactly("tool", "mocha", "plugin");
  }

  @Test
  void aGlobalToolStaysInNodeModulesAndBringsNoNeighbour() {
    NodeApp app = walkWith("");
    assertThat(packages(app)).containsExactly("tool");
    assertThat(app.shipment().entry()).isEqualTo("node_modules/tool/bin/cli.js");
  }

  @Test
  void aHoistedToolBelongsToTheMembersThatDeclareIt() {
    NodeApp app =
        walkWith(
            """
        package.json: {"workspaces": ["*"]}
        node_modules/web -> ../web
        node_modules/api -> ../api
        web/package.json: {"name": "web", "devDependencies": {"tool": "1", "plugin": "1"}}
        api/package.json: {"name": "api", "dependencies": {"mocha": "1"}}""");
    assertThat(packages(app)).containsExactly("tool", "plugin");
  }

  @Test
  void inPnpmsStoreTheInputSaysWhichMemberIsMeant() {
    write(
        temp,
        """
        package.json: {}
        web/package.json: {"devDependencies": {"@a/tool": "1", "plugin": "1"}}
        web/node_modules/@a/tool -> ../../../node_modules/.pnpm/tool/node_modules/@a/tool
        web/node_modules/plugin -> ../../node_modules/.pnpm/plugin/node_modules/plugin
        node_modules/.pnpm/node_modules/plugin -> ../plugin/node_modules/plugin
        node_modules/.pnpm/plugin/node_modules/plugin/package.json: {"name": "plugin"}
        node_modules/.pnpm/tool/node_modules/@a/tool/package.json: {"name": "@a/tool", "bin": "cli.js"}
        node_modules/.pnpm/tool/node_modules/@a/tool/cli.js
        """);
    for (String input : List.of("web/node_modules/@a/tool/cli.js", "web/node_modules/@a/tool")) {
      NodeApp app = walk(temp.resolve(input));
      assertThat(packages(app)).containsExactly("@a/tool", "plugin");
      assertThat(shipped(app))
          .contains("node_modules/.pnpm/node_modules/plugin -> ../plugin/node_modules/plugin")
          .doesNotContain("web/package.json");
    }
  }

  @Test
  void aCheckoutInNodeModulesStaysOwnCode() {
    write(
        temp,
        """
        node_modules/app/package.json: {"name": "app", "private": true}
        node_modules/app/index.js: require('absent')
        node_modules/app/.env
        """);
    NodeApp app = walk(temp.resolve("node_modules/app"));
    assertThat(shipped(app)).containsExactly("index.js", "package.json");
    assertThat(problems(app.diagnostics())).containsExactly("unresolved-import index.js:1");
  }
}
