package jpkg.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.Trees;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an app that was written for pkg sees when it runs. */
class PkgRunTimeIT {
  @TempDir static Path scratch;
  private static Path program;
  private static Sandbox sandbox;

  @BeforeAll
  static void build() throws IOException {
    Path app = EvalApp.write(scratch.resolve("work"));
    Txtar.write(
        app,
        """
        -- package.json --
        {"name": "eval-app", "bin": "main.js",
         "pkg": {"assets": ["data", "tool.sh"], "scripts": ["*.js", "../shared/*.js"]}}
        -- where.js --
        console.log(process.pkg.entrypoint, process.pkg.defaultEntrypoint);
        -- ../shared/lib.js --
        """);
    program = scratch.resolve("program");
    Jpkg.command(app, "-o", program, "--public", "--debug").run().succeeded();
    Trees.delete(app.getParent());
    sandbox = Sandbox.in(scratch);
    Files.writeString(sandbox.cwd().resolve("plugin.js"), "console.log('plugin', process.argv[2])");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          log(__dirname, fs.readdirSync('/snapshot/work')) | /snapshot/work/app [ 'app', 'shared' ]
          log(process.argv[0] === process.execPath, process.execPath.endsWith('/program')) | true true
          log(fs.statSync(note).size, fs.statSync(__dirname + '/tool.sh').mode.toString(8)) | 7 100755
          log(fs.statSync(note).mtime - fs.statSync(process.execPath).mtime) | 0
          try { fs.statSync(note + 'x') } catch (e) { log(e.code, e.pkg) } | ENOENT true
          try { fs.readFileSync(note + 'x') } catch (e) { log(/was not included into executable at compilation stage/.test(e.message)) } | true
          try { fs.openSync(note, 'w') } catch (e) { log(e.code) } | EROFS
          cp.fork(__dirname + '/where.js') | /snapshot/work/app/where.js /snapshot/work/app/main.js
          log(exec('node', [say, 1]), sh('node ' + say + ' 2')) | said 1 said 2
          log(exec(process.argv[1], ['log(6)'])) | 6
          log(sh(process.argv[1] + ' ' + say + ' 3'), exec(process.argv[0], [say, 4])) | said 3 said 4
          log(process.pkg.path.resolve('data', 'note.txt') === note, typeof process.versions.pkg) | true string
          process.pkg.mount(__dirname + '/out', process.cwd()); fs.writeFileSync(__dirname + '/out/m.js', 'module.exports = 5'); import(__dirname + '/out/m.js').then((m) => log(m.default, require('./out/m'), fs.readdirSync(__dirname + '/out').includes('m.js'))) | 5 5 true
          const env = { A: '1' }; exec('node', [say], { env }); log(env, sh('echo [$PKG_EXECPATH]')) | { A: '1' } []
          log(exec(process.execPath, ['log(7)'], { env: { PKG_EXECPATH: '' } })) | 7
          process.argv[2] = 'x'; require(process.cwd() + '/plugin.js') | plugin x
          process.pkg.mount(/^\\/snapshot\\/work\\/mod/, process.cwd()); log(fs.existsSync('/snapshot/work/mod/plugin.js')) | true
          """)
  void theAppSees(String code, String expected) throws IOException {
    assertThat(printed(sandbox.command(program, code))).isEqualTo(expected);
  }

  @Test
  void pkgExecpathChoosesBetweenTheAppAndAScript() throws IOException {
    Command packed = sandbox.command(program, "/snapshot/work/app/say.js", "hi");
    Command onDisk = sandbox.command(program, "plugin.js", "hi");
    Command app = sandbox.command(program, "log(process.env.PKG_EXECPATH)");

    assertThat(printed(packed.env("PKG_EXECPATH", program.toRealPath()))).isEqualTo("said hi");
    assertThat(printed(onDisk.env("PKG_EXECPATH", "PKG_INVOKE_NODEJS"))).isEqualTo("plugin hi");
    assertThat(printed(app.env("PKG_EXECPATH", "/another/program"))).isEqualTo("undefined");
  }

  @Test
  void debugPkgListsTheTree() throws IOException {
    Command listing = sandbox.command(program, "").env("DEBUG_PKG", 1).env("SIZE_LIMIT_PKG", 6);
    assertThat(printed(listing))
        .contains("  lib.js  0 bytes", "/snapshot/work/app/data/note.txt  7");
  }

  @Test
  void debugPkgTwoLogsEveryReadOfAPackedFile() throws IOException {
    Command reading = sandbox.command(program, "fs.readFileSync(note, 'utf8'); fs.statSync(say)");
    assertThat(printed(reading.env("DEBUG_PKG", 2)))
        .contains(
            "fs.readFileUtf8 /snapshot/work/app/data/note.txt",
            "fs.stat /snapshot/work/app/say.js");
  }

  @ParameterizedTest
  @CsvSource({
    "./lib/one.node, one.node",
    "./lib/two.node, lib/two.node",
    "dep/build/three.node, node_modules/dep/build/three.node"
  })
  void anAddonThatWasNotPackedIsFoundBesideTheExecutable(String request, String deployed)
      throws IOException {
    Txtar.write(scratch, "-- " + deployed + " --\n");
    assertThat(printed(sandbox.command(program, "log(require.resolve(process.argv[3]))", request)))
        .isEqualTo(scratch.toRealPath().resolve(deployed).toString());
  }

  @Test
  void anAddonIsNotSoughtAboveTheExecutable() throws IOException {
    Txtar.write(scratch, "-- lib/above.node --\n");
    Path moved = Files.createDirectory(scratch.resolve("bin")).resolve("program");
    Files.createLink(moved, program.toRealPath());
    String code = "try { require.resolve('./lib/above.node') } catch (e) { log(e.code) }";
    assertThat(printed(sandbox.command(moved, code))).isEqualTo("MODULE_NOT_FOUND");
  }

  @Test
  void pkgNativeCachePathTakesWhatIsExtracted() throws IOException {
    Path cache = scratch.resolve("native");
    Command where = sandbox.command(program, "log(sh('pwd', { cwd: __dirname }))");
    assertThat(printed(where.env("PKG_NATIVE_CACHE_PATH", cache)))
        .startsWith(cache.toRealPath() + "/");
  }

  private static String printed(Command command) throws IOException {
    return command.run().succeeded().out().strip();
  }
}
