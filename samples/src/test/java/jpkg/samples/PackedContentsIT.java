package jpkg.samples;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import jpkg.samples.harness.Command;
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
  void byDefaultOnlyWhatAStartIsNotLikelyToReadIsCompressed() throws IOException {
    String text = "// some text that repeats\n".repeat(100);
    String manifest = "{\"name\": \"%s\", \"description\": \"" + "long ".repeat(200) + "\"%s}";
    Path app = scratch.resolve("app");
    Txtar.write(
        app,
        String.join(
            "\n",
            "-- package.json --",
            manifest.formatted(
                "app",
                ", \"bin\": \"main.js\", \"dependencies\": {\"used\": \"1\", \"plugin\": \"1\"}"),
            "-- main.js --\nrequire('used'); require('./table.json');\n" + text,
            "-- table.json --\n" + manifest.formatted("table", ""),
            "-- commands/computed.js --\n" + text + 1,
            "-- help.txt --\n" + text + 2,
            "-- node_modules/used/package.json --\n" + manifest.formatted("used", ""),
            "-- node_modules/used/index.js --\nrequire('./locale/' + process.argv[2]);\n" + text,
            "-- node_modules/used/locale/de.js --\n" + text + 3,
            "-- node_modules/used/browser.js --\n" + text + 4,
            "-- node_modules/plugin/package.json --\n" + manifest.formatted("plugin", ""),
            "-- node_modules/plugin/index.js --\n" + text + 5,
            "-- node_modules/plugin/index.js.map --\n" + text + 6));
    byte[] noise = new byte[10_000];
    new Random(1).nextBytes(noise);
    Files.write(app.resolve("noise.bin"), noise);

    assertThat(compressedIn(app))
        .containsExactly(
            "help.txt", "node_modules/plugin/index.js.map", "node_modules/used/browser.js");
    assertThat(compressedIn(app, "--compress", "none")).isEmpty();
    assertThat(compressedIn(app, "--compress", "zstd")).contains("main.js", "package.json");
  }

  private static JsonObject listing(Path executable) throws IOException {
    return JsonParser.parseString(
            Jpkg.command("inspect", executable, "--list", "--json").run().succeeded().out())
        .getAsJsonObject();
  }

  private List<String> compressedIn(Path app, Object... flags) throws IOException {
    Path executable = Jpkg.build(app, "host", scratch.resolve("packaged"), flags);
    return listing(executable).getAsJsonArray("files").asList().stream()
        .map(JsonElement::getAsJsonObject)
        .filter(file -> file.has("storedSize") && !file.get("storedSize").equals(file.get("size")))
        .map(file -> file.get("path").getAsString())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"--no-bytecode", "--compress=zstd", "--compress=gzip"})
  void aDamagedFrameGivesAnErrorAndSparesTheOthers(String flag) throws IOException {
    String numbers =
        IntStream.range(0, 600_000).mapToObj(number -> number + "\n").collect(joining());
    Files.writeString(Files.createDirectories(scratch.resolve("app")).resolve("numbers"), numbers);
    Path executable = EvalApp.build(scratch, flag);
    byte[] bytes = Files.readAllBytes(executable);
    JsonObject listed = listing(executable);
    // The file lies at the end of the payload.
    int end =
        new String(bytes, ISO_8859_1).lastIndexOf("JPKGPACK")
            + listed.get("payloadSize").getAsInt();
    bytes[
            end
                - listed
                        .getAsJsonArray("packages")
                        .get(0)
                        .getAsJsonObject()
                        .get("storedSize")
                        .getAsInt()
                    / 2] ^=
        1;
    Files.write(executable, bytes);
    String code =
        """
        const file = `${__dirname}/numbers`;
        (async () => {
          for (const read of [() => fs.readFileSync(file), () => fs.readFileSync(file, 'utf8'), () => fs.promises.readFile(file),
              () => fs.createReadStream(file).toArray(), () => fs.copyFileSync(file, 'copy')]) {
            try { await read(); log('read'); } catch (e) { log(e.code, e.message.includes('damaged')); }
          }
          log(fs.existsSync('copy'));
          log(`${await fs.createReadStream(file, { start: fs.statSync(file).size - 7 }).toArray()}`.trim());
        })();
        """;
    assertThat(Sandbox.in(scratch).command(executable, code).run().succeeded().out())
        .isEqualTo("EIO true\n".repeat(5) + "false\n599999\n");
  }

  @Test
  void whatIsReadOftenIsDecodedOnlyTwiceUnlessItIsTooMuchToKeep() throws IOException {
    Path app = Files.createDirectories(scratch.resolve("app"));
    Files.writeString(app.resolve("page"), "some text ".repeat(1000));
    Files.write(app.resolve("large"), new byte[40 << 20]);
    String code =
        """
        const { prototype } = process.binding('zlib').ZstdDecompress;
        const { writeSync } = prototype;
        let decoded = 0;
        prototype.writeSync = function (...args) { decoded++; return writeSync.apply(this, args); };
        const decodedIn = (times, read) => { decoded = 0; while (times--) read(); return decoded; };
        log(decodedIn(50, () => fs.readFileSync(`${__dirname}/page`)));
        log(decodedIn(1, () => fs.readSync(fs.openSync(`${__dirname}/large`), Buffer.alloc(9), 0, 9, 20 << 20)));
        log(decodedIn(4, () => fs.readFileSync(`${__dirname}/large`)) > 100);
        """;
    assertThat(Sandbox.in(scratch).command(EvalApp.build(scratch), code).run().succeeded().out())
        .isEqualTo("2\n1\ntrue\n");
  }

  @Test
  void withoutZstdTheDefaultBuildCompressesNothing() throws IOException {
    Files.writeString(EvalApp.write(scratch).resolve("help.txt"), "some text ".repeat(1000));
    Command build =
        Jpkg.command("build", scratch.resolve("app"), "--output", scratch.resolve("packaged"))
            .env("JPKG_JAVA_OPTIONS", "-DZstdNativePath=" + scratch.resolve("no-library"));
    assertThat(build.run().succeeded().err()).startsWith("note").contains("[no-zstd]");
    assertThat(
            Sandbox.in(scratch)
                .command(
                    scratch.resolve("packaged"),
                    "log(fs.readFileSync(`${__dirname}/help.txt`).length)")
                .run()
                .out())
        .isEqualTo("10000\n");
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
