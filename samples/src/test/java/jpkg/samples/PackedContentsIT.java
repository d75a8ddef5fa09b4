package jpkg.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an app reads where a file is huge, compressed or pruned. */
class PackedContentsIT {
  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(strings = {"--no-bytecode", "--compress=zstd", "--compress=gzip"})
  void aFileLargerThanOneAssetReadsTheSameInEveryWay(String flag) throws IOException {
    byte[] bytes = new byte[35 << 20];
    var random = new Random(1);
    for (int at = 0; at < bytes.length; at += 997) {
      bytes[at] = (byte) random.nextInt(128);
    }
    Path original = Files.write(scratch.resolve("original"), bytes);
    Files.copy(original, Files.createDirectories(scratch.resolve("app")).resolve("large"));
    String code =
        """
        const [large, expected] = [`${__dirname}/large`, fs.readFileSync(process.argv[3])];
        fs.readFileSync(large).fill(1);
        fs.copyFileSync(large, 'copy');
        (async () => {
          const read = [fs.readFileSync(large), fs.readFileSync(large, 'utf8'), await fs.promises.readFile(large), fs.readFileSync('copy'),
            Buffer.concat(await fs.createReadStream(large, { highWaterMark: 1000003 }).toArray()), await (await fs.openAsBlob(large)).bytes()];
          log(read.map((bytes) => expected.equals(Buffer.from(bytes))).join());
        })();
        """;
    Path executable = EvalApp.build(scratch, flag);
    assertThat(Sandbox.in(scratch).command(executable, code, original).run().succeeded().out())
        .isEqualTo("true,true,true,true,true,true\n");
  }

  @Test
  void readingOrLoadingAPrunedFileNamesTheFlag() throws IOException {
    Txtar.write(
        scratch.resolve("app"),
        """
        -- node_modules/dep/package.json --
        {"name": "dep", "version": "1.0.0"}
        -- node_modules/dep/index.js --
        -- node_modules/dep/README.md --
        -- node_modules/dep/examples/demo.js --
        """);
    Path app = EvalApp.write(scratch);
    Files.writeString(
        app.resolve("package.json"),
        "{\"name\": \"a\", \"bin\": \"main.js\", \"dependencies\": {\"dep\": \"1\"}}");
    String code =
        """
        const dep = `${__dirname}/node_modules/dep`;
        (async () => {
          for (const action of [() => fs.readFileSync(`${dep}/README.md`), () => fs.promises.readdir(`${dep}/examples`),
              () => require('dep/examples/demo'), () => import('dep/examples/demo.js'), () => require('dep/never'), () => fs.statSync(`${dep}/never`)]) {
            try { await action(); } catch (e) { log(e.code, e.message.includes('--prune') && e.stack.includes('--prune')); }
          }
        })();
        """;
    Path executable = Jpkg.build(app, "host", scratch.resolve("packaged"), "--prune");
    assertThat(Sandbox.in(scratch).command(executable, code).run().succeeded().out().lines())
        .containsExactly(
            "ENOENT true",
            "ENOENT true",
            "MODULE_NOT_FOUND true",
            "ERR_MODULE_NOT_FOUND true",
            "MODULE_NOT_FOUND false",
            "ENOENT false");
  }
}
