package jpkg.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import jpkg.samples.harness.Apps;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.ServerCase;
import jpkg.samples.harness.StockNode;
import jpkg.samples.harness.Trees;
import jpkg.samples.harness.Txtar;
import jpkg.samples.harness.Visitor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** With no configuration, a packaged server does what {@code npm start} does. */
class ServersIT {
  @TempDir Path scratch;

  @ParameterizedTest(name = "{0} on Node {1}", allowZeroInvocations = true)
  @MethodSource
  void server(String name, String node) throws IOException {
    new ServerCase(name, scratch).check("node" + node + "-" + StockNode.HOST, Selection.flags());
  }

  static Stream<Arguments> server() throws IOException {
    List<String> nodes = Selection.nodes("24");
    return Selection.servers().stream()
        .flatMap(name -> nodes.stream().map(node -> arguments(name, node)));
  }

  @ParameterizedTest(name = "{0} with --userDir {1}", allowZeroInvocations = true)
  @MethodSource
  void nodeRedKeepsAnInstalledNode(String input, String userDir) throws IOException {
    Txtar.write(
        scratch,
        """
        -- package/package.json --
        {"name": "node-red-contrib-shout", "version": "1.0.0", "node-red": {"nodes": {"shout": "shout.js"}}}
        -- package/shout.js --
        module.exports = (RED) => {
          RED.nodes.registerType('shout', function (config) { RED.nodes.createNode(this, config); });
          RED.httpNode.get('/shout', (request, response) => response.send('HELLO'));
        };
        -- package/shout.html --
        <script>RED.nodes.registerType('shout', {});</script>
        """);
    Command.of("tar", "-czf", "shout.tgz", "package").in(scratch).run().succeeded();
    Path checkout = Apps.install("servers/node-red/app", scratch.resolve("checkout"));
    Path app = checkout.resolve(input);
    Path first = Jpkg.build(app, "host", scratch.resolve("first"), "--server");
    Path second =
        Jpkg.build(app, "host", scratch.resolve("second"), "--server", "--app-version=9.0.0");
    Trees.delete(checkout);

    Sandbox sandbox = Sandbox.in(scratch);
    Function<Path, Command> start =
        executable ->
            sandbox
                .command(executable, "--userDir", userDir, "--no-telemetry")
                .args("--define", "uiHost=127.0.0.1")
                .env("npm_config_offline", true);
    try (var visitor = new Visitor(start.apply(first))) {
      visitor.upload("/nodes", "tarball", scratch.resolve("shout.tgz"));
      assertThat(visitor.get("/shout")).endsWith("HELLO");
    }
    for (Path executable : List.of(first, second)) {
      try (var visitor = new Visitor(start.apply(executable))) {
        assertThat(visitor.get("/shout")).as("%s", executable).endsWith("HELLO");
      }
    }
  }

  /** Node-RED's own folder is no user folder: there npm would install all its packages anew. */
  static Stream<Arguments> nodeRedKeepsAnInstalledNode() throws IOException {
    return Selection.servers().contains("node-red")
        ? Stream.of(
            arguments("node_modules/node-red", "data"), arguments(".", "data"), arguments(".", "."))
        : Stream.empty();
  }

  @Test
  void theSampleCountsItsVisitorsAcrossRestarts() throws IOException {
    Path app = Apps.install("server", scratch.resolve("app"));
    Path executable = Jpkg.build(app, "host", scratch.resolve("packaged"));
    Trees.delete(app);
    Sandbox sandbox = Sandbox.in(scratch);
    for (int number = 1; number <= 2; number++) {
      try (var visitor = new Visitor(sandbox.command(executable))) {
        assertThat(visitor.get("/")).contains("Welcome, visitor number " + number);
      }
    }
  }

  @Test
  void theStartCommandsVariablesAreDefaults() throws IOException {
    Txtar.write(
        scratch,
        """
        -- app/package.json --
        {"name": "a", "scripts": {"go": "A=script B=script C=script node --env-file=.env --env-file-if-exists=more -r ./first main one 'two 2'"}}
        -- app/first.js --
        console.log(process.env.D);
        require.extensions['.js'] = (module, file) => module._compile(require('fs').readFileSync(file, 'utf8').replace('<print>', 'console.log'), file);
        -- app/main.js --
        <print>(...[...'ABCDE'].map((name) => process.env[name]), process.argv.slice(2));
        """);
    Path executable =
        Jpkg.build(
            scratch.resolve("app"),
            "host",
            scratch.resolve("packaged"),
            "--script=go",
            "--env=B=a 'flag'");
    Trees.delete(scratch.resolve("app"));
    Sandbox sandbox = Sandbox.in(scratch);

    Result without = sandbox.command(executable).run();
    assertThat(without.exit()).isEqualTo(9);
    assertThat(without.err()).contains(".env: not found");

    Files.writeString(sandbox.cwd().resolve(".env"), "C=file\nD=file\nE=file\n");
    Files.writeString(sandbox.cwd().resolve("more"), "E=later\n");
    assertThat(sandbox.command(executable, "three").env("A", "real").run().succeeded().out())
        .isEqualTo("file\nreal a 'flag' script file later [ 'one', 'two 2', 'three' ]\n");
  }
}
