package jpkg.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jpkg.samples.harness.Command;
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
import org.junit.jupiter.params.provider.CsvSource;

/** A project that was set up for pkg, built with that one word changed. */
class PkgCommandLineIT {
  /** pkg's default is the Intel Mac, for which npm has no Node with the security fixes. */
  private static final String QUIET_DRY_RUN = ". --dry-run -t linux,macos-arm64,win ";

  private static final String PROJECT =
      """
      -- package.json --
      { "name": "@acme/my.tool", "bin": "cli.js", "pkg": { "assets": "views/*" } }
      -- cli.js --
      const fs = require('fs');
      console.log(process.argv.slice(1).join(' '));
      console.log(process.pkg.entrypoint, process.pkg.defaultEntrypoint, __dirname);
      console.log(fs.readFileSync(process.pkg.path.resolve('views', 'a.txt'), 'utf8').trim());
      console.log(typeof gc, typeof process.versions.pkg, require.main === module);
      console.log(fs.existsSync(`${__dirname}/${['notes', 'txt'].join('.')}`));
      process.pkg.mount(__dirname + '/out', process.cwd());
      fs.writeFileSync(__dirname + '/out/written.txt', 'through a mount');
      -- views/a.txt --
      a view
      -- notes.txt --
      named by nothing
      """;

  @TempDir Path scratch;
  private Path project;

  @BeforeEach
  void writeProject() throws IOException {
    project = Txtar.write(scratch.resolve("my-project"), PROJECT);
  }

  @Test
  void bakesInAnOptionThatOnlyPrints() throws IOException {
    pkg(". -t node24-" + StockNode.HOST + " --options v8-options --public -o lister")
        .run()
        .succeeded();
    Result listed = Sandbox.in(scratch).command(project.resolve("lister")).run().succeeded();
    assertThat(listed.out()).contains("--expose-gc");
  }

  @Test
  void writesPkgsFilesAndKeepsItsRunTimeContract() throws IOException {
    Result built =
        pkg(". -t node24-"
                + StockNode.HOST
                + ",node24-win-x64 -C GZip --options expose-gc --public")
            .run()
            .succeeded();

    assertThat(built.err()).isEmpty();
    assertThat(built.out().lines()).allMatch(line -> line.matches("(> |  ).*"));
    assertThat(built.out()).doesNotContain("Warning");
    List<String> names =
        StockNode.HOST.endsWith("x64") ? List.of("", "") : List.of("-arm64", "-x64");
    assertThat(project.resolve("my.tool-win" + names.get(1) + ".exe")).isRegularFile();
    String os = StockNode.HOST.substring(0, StockNode.HOST.indexOf('-'));
    Path program =
        Files.move(project.resolve("my.tool-" + os + names.get(0)), scratch.resolve("x"));
    Trees.delete(project);

    Sandbox sandbox = Sandbox.in(scratch);
    assertThat(sandbox.command(program, "a", "--version").run().succeeded().out())
        .isEqualTo(
            """
            /snapshot/my-project/cli.js a --version
            /snapshot/my-project/cli.js /snapshot/my-project/cli.js /snapshot/my-project
            a view
            function string true
            false
            """);
    assertThat(sandbox.cwd().resolve("written.txt")).hasContent("through a mount");
  }

  @Test
  void takesSettingsAndHooksFromTheConfig() throws IOException {
    Txtar.write(
        project,
        """
        -- package.json --
        { "name": "tool", "bin": "made.js", "pkg": {
          "targets": ["host"], "outputPath": "dist", "options": "expose-gc", "compress": "zs",
          "public": true, "bytecode": false,
          "preBuild": "echo 'console.log(typeof gc)' > made.js",
          "postBuild": "\\"$PKG_OUTPUT\\" > ran.txt" } }
        """);

    assertThat(pkg(".").run().succeeded().out()).contains("dist/tool").doesNotContain("Warning");
    assertThat(project.resolve("ran.txt")).hasContent("function");
    assertThat(plannedFiles(". -t win-x64 --out-dir other")).containsExactly("other/tool.exe");
    assertThat(plannedFiles(". -o flag --sourceless")).containsExactly("flag");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          .                                           | my.tool-linux my.tool-macos my.tool-win.exe
          cli.js --target=x86_64-windows --outdir d   | d/cli.exe
          package.json --t node22-lin,node24-lin --o z | z-node22 z-node24
          . -t=linux -t darwin,alpine --out-path d    | d/my.tool-macos d/my.tool-alpine
          cli.js --c package.json -o z.exe -t linux,win | z.exe-linux z.exe-win.exe
          . -o z -t win                               | z.exe
          """)
  void readsPkgsSpellings(String arguments, String files) throws IOException {
    assertThat(plannedFiles(arguments)).containsExactly(files.split(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
                                                | source-ships     | > Warning the app's source ships
          --public --no-public                  | source-ships     | > Warning the app's source ships
          --public -C Brotli                    | pkg-brotli       | > Warning jpkg has no Brotli
          --public --no-signature               | pkg-signature    | > Warning --no-signature is not honoured
          --sourceless --fallback-to-source     | pkg-fallback     | > Warning --fallback-to-source is not honoured
          --public --no-dict *                  | pkg-no-dict      | > --no-dict has nothing to skip
          --public --native-build               | pkg-native-build | > jpkg never runs prebuild-install
          --public -d                           | debug            | > [debug] views/a.txt: ships
          """)
  void saysWhatDiffers(String flags, String id, String line) throws IOException {
    String out = pkg(QUIET_DRY_RUN + (flags == null ? "" : flags)).run().succeeded().out();
    assertThat(out.lines())
        .filteredOn(each -> each.startsWith(line))
        .singleElement()
        .asString()
        .containsOnlyOnce("[" + id + "]");
    assertThat(out.lines().filter(each -> each.startsWith("> Warning")).count())
        .isEqualTo(line.startsWith("> Warning") ? 1 : 0);
  }

  @Test
  void flagsThatAskForWhatJpkgDoesAnywayPassQuietly() throws IOException {
    String flags = "--sea --no-native-build --public-packages a,b --fallback-to-source --signature";
    assertThat(pkg(QUIET_DRY_RUN + "--no-public --public " + flags).run().succeeded().out())
        .doesNotContain("Warning");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          . --frobnicate                   | --frobnicate
          -t host                          | no input
          . cli.js                         | only one input
          . --target linux --targets win   | --target and --targets
          . -o a --out-path b              | --output and --out-path
          . -t node18-linux                | 22.20+
          . -t linuxstatic                 | alpine
          . -C lzma                        | GZip
          cli.js -o cli.js -t linux        | one of the build's inputs
          . -o views -t linux              | is a folder
          . --sourceless --no-bytecode     | opposite
          missing.js                       | missing.js
          """)
  void failsWithTwoAndSaysWhyOnStandardOutput(String arguments, String cause) throws IOException {
    Result result = pkg(arguments).run();
    assertThat(result.exit()).as("%s", result).isEqualTo(2);
    assertThat(result.out()).contains("> Error! ", cause).doesNotContain("\tat ");
    assertThat(result.err()).isEmpty();
  }

  @Test
  void readsPkgsVariables() throws IOException {
    Path cache = scratch.resolve("pkg-cache");
    Command offline =
        pkg(". -t host --offline --public --no-bytecode").in(scratch).unset("JPKG_CACHE");
    offline.env("CHDIR", "my-project").env("PKG_CACHE_PATH", cache);
    assertThat(offline.run().out()).contains("is not in the cache at " + cache.resolve("jpkg"));

    offline.env("PKG_NODE_PATH", StockNode.binary("host")).run().succeeded();
    assertThat(project.resolve("my.tool")).isExecutable();
  }

  @Test
  void theVersionIsTheBareNumber() throws IOException {
    assertThat(pkg("-v").run().succeeded().out()).matches("\\d+\\.\\d+\\.\\d+\n");
    assertThat(pkg(". -h").run().succeeded().out()).contains("--public-packages");
  }

  private List<String> plannedFiles(String arguments) throws IOException {
    return pkg(arguments + " --dry-run")
        .run()
        .succeeded()
        .out()
        .lines()
        .filter(line -> line.startsWith("> Would write "))
        .map(line -> line.split(" ", -1)[3])
        .toList();
  }

  private Command pkg(String arguments) {
    return Jpkg.command(List.of(arguments.strip().split(" +"))).in(project);
  }
}
