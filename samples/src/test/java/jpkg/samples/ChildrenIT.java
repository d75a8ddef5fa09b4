package jpkg.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When the executable is Node and when the app, where plain Node can't be the oracle. */
class ChildrenIT {
  /** Code for the app, which would be a script's name to Node. */
  private static final String AS_APP = "log('app')";

  @TempDir static Path built;
  static Path executable;

  /** Another version, with native code and one more script. */
  static Path relocated;

  @TempDir Path scratch;
  Sandbox sandbox;

  @BeforeAll
  static void build() throws IOException {
    executable = EvalApp.build(built.resolve("plain")).toRealPath();
    Path app = Txtar.write(built.resolve("native/app"), "-- new.js --\nconsole.log('new');\n");
    Files.copy(Path.of("/bin/cat"), app.resolve("cat"));
    relocated = EvalApp.build(app.getParent()).toRealPath();
  }

  @BeforeEach
  void makeSandbox() throws IOException {
    sandbox = Sandbox.in(scratch);
  }

  private String run(String code) throws IOException {
    return printed(sandbox.command(executable, code));
  }

  private static String printed(Command command) throws IOException {
    return command.run().succeeded().out().strip();
  }

  @Test
  void theAppCanStartItselfAsTheApp() throws IOException {
    assertThat(
            run(
                """
                const again = 'log("app", process.env.PKG_EXECPATH)';
                log(exec(process.execPath, [again]), sh(`"${process.execPath}" '${again}'`));
                fs.writeFileSync(again, 'console.log("node")');
                log(exec(process.execPath, [again]), exec(process.execPath, [again], { env: { PKG_EXECPATH: '' } }));
                """))
        .isEqualTo("app undefined app undefined\nnode app undefined");
  }

  @Test
  void aChildNamedNodeWorksWhenPathHasNone() throws IOException {
    assertThat(
            run(
                """
                fs.writeFileSync('script', '#!/usr/bin/env node\\nconsole.log("shebang")', { mode: 0o755 });
                log(exec('node', ['-p', '1']), sh('node --expose-gc -p "typeof gc"'), exec('node', [say, 'x']));
                log(exec('./script'), sh('./script'), exec(`${__dirname}/tool.sh`), sh('echo $PATH').startsWith(`${process.env.PATH}:`));
                """))
        .isEqualTo("1 function said x\nshebang shebang 42 true");
  }

  @Test
  void theMachinesOwnNodeRunsAllButPackedScripts() throws IOException {
    Txtar.write(sandbox.home(), "-- node (executable) --\n#!/bin/sh\necho theirs\n");
    assertThat(
            run(
                """
                log(exec('node', ['-p', '1']), sh('node -p 1'), sh('echo $PATH') === process.env.PATH);
                log(exec('node', [say, 'x']), sh(`"${process.execPath}" ${say} y`), fs.readdirSync(process.env.HOME));
                log(sh(`node ${say} ${note}`));
                """))
        .isEqualTo(
            "theirs theirs true\nsaid x said y [ 'node' ]\nsaid /snapshot/app/data/note.txt");
  }

  @Test
  void pathsThatAProgramReadsFromItsInputAreNotTranslated() throws IOException {
    assertThat(run("log(sh('read -r file; test -e \"$file\" || echo missing', { input: note }))"))
        .isEqualTo("missing");
  }

  @Test
  void aChildRefusesFlagsThatOnlyNodesOwnProgramHas() throws IOException {
    assertThat(run("log(cp.spawnSync('node', ['--run', 'test']).stderr + '')"))
        .endsWith("--run is not available in a packaged app");
  }

  @Test
  void onlyABakedStackSizeApplies() throws IOException {
    String code =
        """
        const depth = '(function deep(n) { try { return deep(n + 1); } catch { return n; } })(0)';
        log(exec('node', ['--stack-size=4000', '-p', depth]) > 30000);
        log(exec('node', ['--harmony-shadow-realm', '-p', 'typeof ShadowRealm']));
        """;
    assertThat(run(code)).isEqualTo("false\nundefined");
    Path baked = EvalApp.build(scratch, "--options", "stack-size=4000,harmony-shadow-realm");
    assertThat(sandbox.command(baked, code).run().succeeded().out()).isEqualTo("true\nfunction\n");
  }

  @Test
  void whoeverChoosesTheFirstArgumentCanRunNode() throws IOException {
    Result result = sandbox.command(executable, "--jpkg-as-node=e30", "-p", "6 * 7").run();
    assertThat(result.succeeded().out()).isEqualTo("42\n");
  }

  @Test
  void optionsThatNodeLacksAreTheApps() throws IOException {
    assertThat(
            run(
                """
                fs.writeFileSync('a.js', 'console.log("node")');
                const whose = (...args) => cp.spawnSync(process.execPath, args, { encoding: 'utf8' });
                log(whose('--no-flush-bytecode', 'a.js').stdout.trim(), /ReferenceError: config/.test(whose('--config', 'a.js').stderr));
                """))
        .isEqualTo("node true");
  }

  @Test
  void byAnotherNameTheExecutableIsTheApp() throws IOException {
    Files.createLink(scratch.resolve("copy"), executable);
    Files.createSymbolicLink(sandbox.home().resolve("tool"), scratch.resolve("copy"));
    assertThat(
            printed(
                sandbox.command(
                    scratch.resolve("copy"),
                    """
                const code = 'log(process.env.JPKG_PARENT)//.js';
                log(exec('tool', [code]), sh(`tool '${code}'`, { env: { ...process.env, NODE: process.execPath } }));
                """)))
        .isEqualTo("undefined undefined");
  }

  @Test
  void aFixedFirstArgumentKeepsTheExecutableTheApp() throws IOException {
    Files.writeString(sandbox.cwd().resolve(AS_APP + ".js"), "console.log('node')");
    assertThat(printed(sandbox.command(executable, AS_APP, "/snapshot/app/say.js")))
        .isEqualTo("app");
    Result flagged =
        sandbox.command(executable, "--verbose", "-r", "./" + AS_APP, "/snapshot/app/say.js").run();
    assertThat(flagged.out()).isEmpty();
    assertThat(flagged.err()).contains("ReferenceError: verbose");
  }

  @Test
  void aLineThatAnEarlierVersionWroteDownStillRunsItsScript() throws IOException {
    Path root = Path.of(printed(sandbox.command(relocated, "log(__dirname)")));
    Path earlier = sandbox.home().resolve(".cache/jpkg-apps/eval-app/0123456789abcdef0123/app");
    Command line =
        sandbox.command(
            relocated,
            "--import=" + earlier.resolve("new.js").toUri(),
            earlier.resolve("say.js"),
            earlier.resolve("data"));
    assertThat(printed(line)).isEqualTo("new\nsaid " + root.resolve("data"));
  }

  @Test
  void afterAnUpgradeForkRunsThisVersionAndARestartTheNewOne() throws IOException {
    Path installed = Files.copy(executable, scratch.resolve("installed")).toRealPath();
    Path next = Files.copy(relocated, scratch.resolve("next"));
    String code =
        """
        fs.renameSync(process.argv[3], process.execPath);
        const which = 'log(fs.existsSync(`${__dirname}/new.js`), process.execPath)';
        log(exec(process.execPath, [__filename, which]), exec(process.execPath, [which]));
        cp.fork(__filename, [`${which}; cp.fork(__filename, [${JSON.stringify(which)}])`]);
        """;
    assertThat(printed(sandbox.command(installed, code, next)))
        .isEqualTo("true @ true @\nfalse @\nfalse @".replace("@", installed.toString()));
  }

  @Test
  void aChildThatAnAddonStartsIsNode() throws IOException {
    Files.writeString(sandbox.cwd().resolve("chore"), "console.log('node')");
    // Like an addon's own call of libuv, the bare binding passes nothing of jpkg's on the way.
    String code =
        """
        function start(arg, then = () => {}) {
          const child = new cp.ChildProcess().on('exit', then);
          const { spawn } = child._handle;
          Object.defineProperty(child._handle, 'spawn', { get: () => spawn, set() {}, configurable: true });
          const envPairs = [`HOME=${process.env.HOME}`];
          child.spawn({ file: process.execPath, args: [process.execPath, arg], envPairs, stdio: 'inherit' });
        }
        start('chore', () => start(process.argv[3]));
        """;
    assertThat(printed(sandbox.command(relocated, code, AS_APP))).isEqualTo("node\napp");
  }

  @Test
  void bakedPreloadsShipAndLoadInEveryFolderThreadAndFork() throws IOException {
    Txtar.write(
        scratch.resolve("app"),
        """
        -- first.cjs --
        globalThis.seen = ['required'];
        -- then.mjs --
        import hooked from './late.mjs';
        seen.push(hooked);
        -- hooks.mjs --
        export const load = (url, context, next) =>
          url.endsWith('late.mjs') ? { format: 'module', source: 'export default "hooked"', shortCircuit: true } : next(url, context);
        -- node_modules/agent/package.json --
        {"name": "agent", "version": "1.0.0", "type": "module", "exports": {"./start": "./lib/start.js"}}
        -- node_modules/agent/lib/start.js --
        seen.push('package');
        -- show.js --
        console.log(globalThis.seen?.join());
        """);
    String options =
        "no-warnings,require=./first.cjs,loader=./hooks.mjs,import=./then.mjs,import=agent/start";
    Path baked = EvalApp.build(scratch, "--options", options);
    String code =
        """
        const [show, { once }, { Worker }] = [`${__dirname}/show.js`, require('events'), require('worker_threads')];
        require(show);
        (async () => {
          await once(cp.fork(show), 'exit');
          for (const options of [{}, { env: {} }, { execArgv: [] }]) await once(new Worker(show, options), 'exit');
        })();
        """;
    assertThat(printed(sandbox.command(baked, code)))
        .isEqualTo("required,hooked,package\n".repeat(4) + "undefined");
  }

  @Test
  @Tag("platforms")
  void onWindowsAShellFindsNodeAndTheAppUnderAnyName() throws IOException {
    Path folder = Files.createDirectories(scratch.resolve("José's 工具"));
    Path program = Jpkg.build(EvalApp.write(scratch), "node22-win-x64", folder.resolve("app.exe"));
    String code =
        """
        const [self, again] = [process.execPath, "log('app')"];
        log(sh('node -p 1'), sh(`"${self}" -p 2`), sh(`"${self}" ${again}`), exec(self, [again]));
        """;
    assertThat(printed(sandbox.wine(program, code))).isEqualTo("1 2 app app");
  }

  @Test
  void withoutACacheOnlyAChildThatNeedsACopyFails() throws IOException {
    Path file = Files.writeString(scratch.resolve("no folder"), "");
    String code =
        """
        log(sh('echo ran', { env: { ...process.env, UNUSED: note } }), sh(`"${process.execPath}" ${say} x`));
        const show = (error) => log(error.code, error.path, error.message.includes('Set JPKG_APP_CACHE'));
        show(cp.spawnSync('/bin/cat', [note]).error);
        cp.spawn('/bin/cat', [note]).on('error', show);
        """;
    assertThat(printed(sandbox.command(executable, code).env("HOME", file).env("TMPDIR", file)))
        .isEqualTo("ran said x\nEACCES /bin/cat true\nEACCES /bin/cat true");
  }
}
