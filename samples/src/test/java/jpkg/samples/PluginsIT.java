package jpkg.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import jpkg.samples.harness.Apps;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.StockNode;
import jpkg.samples.harness.Trees;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A file on the disk finds its packages by Node's rules, and borrows from the executable what the
 * disk lacks.
 */
class PluginsIT {
  private static final String HOST =
      """
      -- package.json --
      {"name": "host", "version": "1.0.0", "bin": "main.js", %s, "dependencies": {"dep": "1", "plain": "1"}}
      -- api.js --
      exports.from = 'packed api';
      -- lib/uses-dep.js --
      exports.from = require('dep').from;
      -- plugins/built-in.js --
      Object.defineProperty(exports, 'from', { enumerable: true, get: () => require(['dep'].join()).from });
      -- node_modules/dep/package.json --
      {"name": "dep", "version": "1.0.0", "exports": {".": "./dep.js", "./sub": "./sub.js"}, "dependencies": {"deep": "1"}}
      -- node_modules/dep/dep.js --
      exports.from = 'packed dep';
      -- node_modules/dep/sub.js --
      exports.from = 'packed sub';
      -- node_modules/plain/package.json --
      {"name": "plain", "version": "1.0.0", "main": "lib"}
      -- node_modules/plain/lib/index.js --
      exports.from = 'packed plain';
      -- node_modules/deep/package.json --
      {"name": "deep", "version": "1.0.0"}
      -- node_modules/deep/index.js --
      exports.from = 'packed deep';
      -- main.js --
      const path = require('path');
      const [folder, ...names] = process.argv.slice(2);
      require('./api').from += ' (running)';
      const settled = async (load, name) => { try { return (await load(name)).from; } catch (error) { return error.code.replace('ERR_', ''); } };
      (async () => {
        const loaders = folder === 'packed'
          ? [(name) => require(name), (name) => import(name)]
          : [require(path.resolve(folder, 'load.cjs')), (await import(require('url').pathToFileURL(path.resolve(folder, 'load.mjs')))).default];
        for (const name of names) console.log(...new Set([await settled(loaders[0], name), await settled(loaders[1], name)]));
      })();
      """;
  private static final String LOADERS =
      """
      -- load.cjs --
      module.exports = (name) => require(name);
      -- load.mjs --
      export default (name) => import(name);
      """;

  @TempDir Path scratch;
  private Sandbox sandbox;

  @BeforeEach
  void makeSandbox() throws IOException {
    sandbox = Sandbox.in(scratch);
  }

  static Stream<Arguments> hosts() {
    return Selection.nodes("22,24,26").stream()
        .flatMap(
            node ->
                Stream.of(
                    arguments(node, "\"main\": \"api.js\""),
                    arguments(node, "\"exports\": \"./api.js\"")));
  }

  @ParameterizedTest(name = "{1} on Node {0}")
  @MethodSource("hosts")
  void aUsersFileBorrowsTheCommandsPackages(String node, String field) throws IOException {
    Path tool = build(node, field);
    Txtar.write(sandbox.cwd().resolve("test"), LOADERS);
    assertThat(load(tool, "test", "host", "dep", "dep/sub", "plain", "deep"))
        .containsExactly(
            "packed api (running)", "packed dep", "packed sub", "packed plain", "MODULE_NOT_FOUND");

    install("", "dep", "1.0.0");
    install("", "host", "1.0.0");
    assertThat(load(tool, "test", "host", "dep", "dep/sub"))
        .containsExactly("packed api (running)", "disk dep", "MODULE_NOT_FOUND");
    assertThat(load(tool, "packed", "dep")).containsExactly("packed dep");
    install("", "host", "2.0.0");
    assertThat(load(tool, "test", "host")).containsExactly("disk host");
  }

  @ParameterizedTest(name = "{1} on Node {0}")
  @MethodSource("hosts")
  void aServersPluginsFindTheirOwnPackagesFirst(String node, String field) throws IOException {
    Path server = build(node, field, "--server");
    for (String folder : List.of("plugins", "data/node_modules/@a/plugin", "../outside")) {
      Txtar.write(sandbox.cwd().resolve(folder), LOADERS);
    }
    Files.createSymbolicLink(sandbox.cwd().resolve("linked"), scratch.resolve("outside"));
    Files.createSymbolicLink(scratch.resolve("inwards"), sandbox.cwd().resolve("plugins"));
    install("..", "above", "1.0.0");
    install("", "added", "1.0.0");
    install("plugins", "dep", "2.0.0");
    install("data", "host", "1.0.0");
    install("data/node_modules/@a/plugin", "plain", "2.0.0");
    String[] names = {"host", "dep", "plain", "added", "above"};

    for (String folder : List.of("plugins", "../inwards")) {
      assertThat(load(server, folder, names))
          .containsExactly(
              "packed api (running)", "disk dep", "packed plain", "disk added", "disk above");
    }
    assertThat(load(server, "data/node_modules/@a/plugin", names))
        .containsExactly(
            "packed api (running)", "packed dep", "disk plain", "disk added", "disk above");
    assertThat(load(server, "linked", names))
        .containsExactly(
            "packed api (running)", "packed dep", "packed plain", "MODULE_NOT_FOUND", "disk above");
    assertThat(load(server, "packed", "added", "above"))
        .containsExactly("disk added", "MODULE_NOT_FOUND");
  }

  @Test
  void nothingThatIsPlantedReplacesWhatIsPacked() throws IOException {
    Path server = build("24", "\"main\": \"api.js\"", "--server");
    install("", "dep", "1.0.0");
    install("", "plain", "2.0.0");
    install("lib", "dep", "1.0.0");
    Txtar.write(
        sandbox.cwd(),
        LOADERS
            + """
            -- node_modules/dep/dep.js --
            exports.from = 'planted';
            -- node_modules/deep.js --
            exports.from = 'planted';
            -- lib/package.json --
            {"type": "module"}
            -- api.js --
            exports.from = 'planted';
            """);
    assertThat(load(server, "packed", "dep", "plain", "deep", "./lib/uses-dep.js", "./api.js"))
        .containsExactly(
            "packed dep", "packed plain", "packed deep", "packed dep", "packed api (running)");
    assertThat(load(server, ".", "dep", "plain", "host"))
        .containsExactly("packed dep", "packed plain", "packed api (running)");
  }

  @Test
  void packedCodeNeverGetsWhatAFileOnTheDiskWasGiven() throws IOException {
    Path server = build("24", "\"main\": \"api.js\"", "--server");
    install("plugins", "dep", "2.0.0");
    Txtar.write(
        sandbox.cwd(),
        LOADERS
            + """
            -- node_modules/plain.js --
            exports.from = 'planted';
            -- plugins/both.cjs --
            const packed = require('./built-in.js');
            const madeUp = require('module').createRequire(process.cwd() + '/');
            exports.from = [require('dep'), packed, require('dep'), require('plain'), madeUp('plain')].map((each) => each.from).join();
            """);
    assertThat(load(server, ".", "./plugins/both.cjs"))
        .containsExactly("disk dep,packed dep,disk dep,packed plain,packed plain");
  }

  @Test
  void aPluginInAPackedFolderHasItsOwnPackageJson() throws IOException {
    Path server = build("24", "\"type\": \"commonjs\"", "--server");
    Txtar.write(
        sandbox.cwd().resolve("plugins"),
        LOADERS
            + """
            -- package.json --
            {"type": "module", "imports": {"#own": "./own.js"}}
            -- own.js --
            export const from = 'a module';
            """);
    assertThat(load(server, "plugins", "./own.js", "#own")).containsExactly("a module", "a module");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ava", "tape"})
  void aRunnerRunsATestThatImportsIt(String name) throws IOException {
    Path project = Apps.install("runners", scratch.resolve("project"));
    Path runner =
        Jpkg.build(project.resolve("node_modules/" + name), "host", scratch.resolve("runner"));
    Txtar.write(
        sandbox.cwd(),
        """
        -- package.json --
        {}
        -- a.test.mjs --
        import test from '%s';
        test('the sum', async (t) => t.is(1 + 1, Number(process.env.SUM)));
        """
            .formatted(name));
    Path away = Files.move(project.resolve("node_modules"), scratch.resolve("away"));
    for (boolean hasCopy : List.of(false, true)) {
      if (hasCopy) {
        // AVA makes a cache there.
        Trees.delete(Files.createDirectories(sandbox.cwd().resolve("node_modules")));
        Files.move(away, sandbox.cwd().resolve("node_modules"));
      }
      assertThat(sandbox.command(runner, "a.test.mjs").env("SUM", 2).run().succeeded().out())
          .contains("the sum");
      Result failed = sandbox.command(runner, "a.test.mjs").env("SUM", 3).run();
      assertThat(failed.exit()).as("%s", failed).isEqualTo(1);
      assertThat(failed.out()).contains("the sum");
    }
  }

  @Test
  void anInstalledToolLendsThePackagesOfTheAppAroundIt() throws IOException {
    Path app =
        Txtar.write(
            scratch.resolve("app"),
            """
            -- package.json --
            {"dependencies": {"tool": "1", "preset": "1"}}
            -- node_modules/tool/package.json --
            {"name": "tool", "bin": "cli.js"}
            -- node_modules/tool/cli.js --
            console.log(require(process.cwd() + '/tool.config.js'));
            -- node_modules/preset/index.js --
            module.exports = 'preset';
            """);
    Path tool = Jpkg.build(app.resolve("node_modules/tool"), "host", scratch.resolve("tool"));
    Trees.delete(app);
    Files.writeString(
        sandbox.cwd().resolve("tool.config.js"), "module.exports = require('preset')");
    assertThat(sandbox.command(tool).run().succeeded().out()).isEqualTo("preset\n");
  }

  private Path build(String node, String field, Object... flags) throws IOException {
    Path app = Txtar.write(scratch.resolve("app"), HOST.formatted(field));
    Path executable =
        Jpkg.build(app, "node" + node + "-" + StockNode.HOST, scratch.resolve("packaged"), flags);
    Trees.delete(app);
    return executable;
  }

  private void install(String folder, String name, String version) throws IOException {
    Txtar.write(
        sandbox.cwd().resolve(folder).resolve("node_modules").resolve(name),
        """
        -- package.json --
        {"name": "%s", "version": "%s"}
        -- index.js --
        exports.from = 'disk %1$s';
        """
            .formatted(name, version));
  }

  /** What each name gives a file in the folder. It is one word if `require` and `import` agree. */
  private List<String> load(Path executable, String folder, String... names) throws IOException {
    return sandbox.command(executable, folder, names).run().succeeded().out().lines().toList();
  }
}
