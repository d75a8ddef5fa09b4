package jpkg.samples;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.Trees;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a release pipeline does with an executable: inspect it, brand it, sign it, archive it. */
class ReleaseIT {
  private static final String APP =
      """
      -- package.json --
      {"name": "greeter", "version": "1.2.3-rc.1", "description": "Sagt grüezi", "bin": "main.js",
       "author": "Example Ltd <mail@example.com>", "dependencies": {"words": "1"}}
      -- main.js --
      console.log(require('words').greeting);
      -- node_modules/words/package.json --
      {"name": "words", "version": "1.0.0", "license": "ISC"}
      -- node_modules/words/index.js --
      exports.greeting = 'hello from the payload';
      -- node_modules/words/LICENSE --
      The terms of words.
      """;

  /** Prints whether the checksum is right, then each version field. */
  private static final String READ_VERSION =
      """
      import pefile, sys
      pe = pefile.PE(sys.argv[1], fast_load=True)
      print(pe.verify_checksum())
      pe.parse_data_directories([2])
      print(hex(pe.VS_FIXEDFILEINFO[0].FileVersionMS), hex(pe.VS_FIXEDFILEINFO[0].FileVersionLS))
      for key, value in pe.FileInfo[0][0].StringTable[0].entries.items():
          print(key.decode(), value.decode())
      """;

  @TempDir Path scratch;
  private Path app;

  @BeforeEach
  void writeApp() throws IOException {
    app = Txtar.write(scratch.resolve("app"), APP);
  }

  @Test
  void executableAccountsForItselfUntilOneByteChanges() throws IOException {
    Path executable = Jpkg.build(app, "node24-linux-x64", scratch.resolve("greeter"));
    Trees.delete(app);

    assertThat(inspect(executable)).contains("node 24.", "linux-x64", "main.js", "words 1.0.0");
    assertThat(inspect(executable, "--list")).contains("node_modules/words/LICENSE");
    assertThat(inspect(executable, "--why", "words").lines())
        .satisfiesExactly(
            first -> assertThat(first).startsWith("main.js"),
            second -> assertThat(second).contains("node_modules/words/index.js", "line 1"));
    assertThat(inspect(executable, "--licenses"))
        .contains("The terms of words.", "Node.js is licensed for use as follows");
    assertThat(inspect(executable, "--sbom")).contains("pkg:npm/words@1.0.0", "\"name\": \"node\"");
    JsonObject json = JsonParser.parseString(inspect(executable, "--json")).getAsJsonObject();
    assertThat(json.get("size").getAsLong()).isEqualTo(Files.size(executable));

    byte[] bytes = Files.readAllBytes(executable);
    bytes[new String(bytes, ISO_8859_1).lastIndexOf("The terms of words.")] ^= 1;
    Result damaged = Jpkg.command("inspect", Files.write(executable, bytes)).run();
    assertThat(damaged.exit()).isEqualTo(1);
    assertThat(damaged.out()).isEmpty();
    assertThat(damaged.err()).startsWith("error").contains("damaged", "words/LICENSE");
  }

  @Test
  void archivesRepeatEvenWhenWrittenIntoTheApp() throws IOException {
    Command build = Jpkg.command("build", "--targets", "host", "--out-path", "out", "--archive");
    Path out = app.resolve("out");
    build.in(app).env("TZ", "UTC").run().succeeded();
    String checksums = Files.readString(out.resolve("SHA256SUMS"));
    build.env("TZ", "Asia/Kathmandu").run().succeeded();
    assertThat(out.resolve("SHA256SUMS")).hasContent(checksums);
    assertThat(Command.of("sha256sum", "--check", "SHA256SUMS").in(out).run().succeeded().out())
        .isEqualTo("greeter.tar.gz: OK\n");

    Sandbox user = Sandbox.in(scratch);
    Command.of("tar", "xzf", out.resolve("greeter.tar.gz")).in(user.cwd()).run().succeeded();
    assertThat(user.command(user.cwd().resolve("greeter")).run().succeeded().out())
        .isEqualTo("hello from the payload\n");
    assertThat(user.cwd().resolve("THIRD-PARTY-NOTICES.txt"))
        .content()
        .contains("The terms of words.", "Node.js is licensed for use as follows");
  }

  @Test
  void badIconFailsTheBuildBeforeAnythingIsWritten() throws IOException {
    Path output = scratch.resolve("greeter.exe");
    Result result = Jpkg.command("build", app, "-t", "win", "-o", output, "--icon", png(16)).run();
    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.err()).startsWith("error").contains("16.png", "PNG", ".ico");
    assertThat(output).doesNotExist();
  }

  @Test
  @Tag("platforms")
  void signedWindowsBuildKeepsItsIconRunsAndInspects() throws IOException {
    tool("icotool", "--create", "-o", "in.ico", png(16), "--raw", png(256));
    Path executable = scratch.resolve("greeter.exe");
    Jpkg.build(app, "node22-win-x64", executable, "--icon", scratch.resolve("in.ico"));
    assertThat(tool("/usr/bin/python3", "-c", READ_VERSION, executable).lines())
        .containsExactly(
            "True",
            "0x10002 0x30000",
            "CompanyName Example Ltd",
            "FileDescription Sagt grüezi",
            "FileVersion 1.2.3-rc.1",
            "InternalName greeter",
            "ProductName greeter",
            "ProductVersion 1.2.3-rc.1");

    tool(
        words("openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem"),
        words("-subj /CN=test -addext extendedKeyUsage=codeSigning"));
    tool(words("osslsigncode sign -certs cert.pem -key key.pem -in greeter.exe -out signed.exe"));
    tool(words("osslsigncode verify -CAfile cert.pem -in signed.exe"));

    Path signed = scratch.resolve("signed.exe");
    tool("wrestool", "--extract", "--type=14", "-o", "out.ico", signed);
    assertThat(tool("icotool", "--list", "out.ico"))
        .hasLineCount(2)
        .isEqualTo(tool("icotool", "--list", "in.ico"));
    assertThat(Sandbox.in(scratch).wine(signed).run().succeeded().out())
        .isEqualTo("hello from the payload\n");
    assertThat(inspect(signed, "--licenses")).contains("Node.js is licensed for use as follows");
    assertThat(inspect(executable)).contains("signed   no");
    assertThat(inspect(signed)).contains("signed   by test", "no timestamp");
    byte[] bytes = Files.readAllBytes(signed);
    bytes[1 << 20] ^= 1;
    assertThat(inspect(Files.write(signed, bytes))).contains("signed   broken");
  }

  private static String inspect(Path executable, String... flags) throws IOException {
    return Jpkg.command("inspect", executable, flags).run().succeeded().out();
  }

  private Path png(int size) throws IOException {
    Path file = scratch.resolve(size + ".png");
    var image = new BufferedImage(size, size, BufferedImage.TYPE_INT_ARGB);
    assertThat(ImageIO.write(image, "png", file.toFile())).isTrue();
    return file;
  }

  private static List<String> words(String line) {
    return List.of(line.split(" ", -1));
  }

  private String tool(Object... words) throws IOException {
    return Command.of(words).in(scratch).run().succeeded().out();
  }
}
