package jpkg.samples.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import jpkg.internal.fetch.Digests;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Running;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.StockNode;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One release of a server into its own project: as a Debian service, and as an image. */
@Tag("platforms")
class ServerReleaseIT {
  private static final String APP =
      """
      -- package.json --
      {"name": "notes", "version": "1.0.0", "license": "Apache-2.0", "description": "Keeps 100% of your notes",
       "author": "Acme <notes@example.com>", "repository": "acme/notes", "scripts": {"start": "node server.js"}}
      -- server.js --
      const fs = require('node:fs');
      const file = __dirname + '/visits.txt';
      const server = require('node:http').createServer((request, response) => {
        fs.appendFileSync(file, 'x');
        const {uid, homedir} = require('node:os').userInfo();
        response.end(`${uid} ${homedir} ${fs.readFileSync(file)}`);
      });
      server.listen(0, '127.0.0.1', () => console.log(server.address().port));
      """;
  private static final String TARGET = "node22-linux";

  @TempDir static Path shared;
  private static Path app;
  private static Path out;

  @TempDir Path scratch;

  @BeforeAll
  static void release() throws IOException {
    app = Txtar.write(shared.resolve("app"), APP);
    out = app.resolve("release");
    Result release =
        Jpkg.command("release", app, "--out-path", out, "--targets", TARGET)
            .args("--formats", "deb,oci,installer,homebrew", "--base-image", "tar://" + baseImage())
            .env(Map.of("DEBVERSION", "9.9", "DEBFULLNAME", "Other", "DEBEMAIL", "o@example.com"))
            .run();
    assertThat(release.succeeded().err()).doesNotContain("warning");
  }

  /** The libraries that Node links, and nothing else, as {@code docker save} would have them. */
  private static Path baseImage() throws IOException {
    String libraries = Command.of("ldd", StockNode.binary(TARGET)).run().succeeded().out();
    var files =
        Pattern.compile("(?<=\\s/)\\S+")
            .matcher(libraries)
            .results()
            .map(MatchResult::group)
            .toList();
    Path layer = shared.resolve("layer.tar");
    Command.of("tar", "-chf", layer, "-C", "/", files).run().succeeded();
    Txtar.write(
        shared,
        """
        -- manifest.json --
        [{"Config": "config.json", "Layers": ["layer.tar"]}]
        -- config.json --
        {"architecture": "amd64", "os": "linux", "config": {},
         "rootfs": {"type": "layers", "diff_ids": ["sha256:%s"]}}
        """
            .formatted(Digests.sha256(layer)));
    Command.of("tar", "-cf", "base.tar", "manifest.json", "config.json", "layer.tar")
        .in(shared)
        .run()
        .succeeded();
    return shared.resolve("base.tar");
  }

  @Test
  void aLaterBuildPacksNoneOfIt() throws IOException {
    Path later = Jpkg.build(app, TARGET, scratch.resolve("notes"));
    assertThat(Files.mismatch(later, out.resolve("notes-1.0.0-linux-x64"))).isEqualTo(-1);
  }

  @Test
  void debiansVariablesChangeNothing() throws IOException {
    Path deb = out.resolve("notes_1.0.0_amd64.deb");
    assertThat(Command.of("dpkg-deb", "--field", deb, "Version", "Maintainer").run().out())
        .isEqualTo("Version: 1.0.0\nMaintainer: Acme <notes@example.com>\n");
  }

  @Test
  void lintianObjectsOnlyToWhatNodeLinksIn() throws IOException {
    Result lintian =
        Command.of("lintian", "--tag-display-limit", "0", out.resolve("notes_1.0.0_amd64.deb"))
            .run();
    assertThat(lintian.out().lines().filter(line -> line.startsWith("E:")))
        .as("%s", lintian)
        .isNotEmpty()
        .allMatch(line -> line.startsWith("E: notes: embedded-library "));
  }

  @Test
  void theServiceHasAUserAndAHomeThatOutlivesThePackage() throws Exception {
    Path deb = out.resolve("notes_1.0.0_amd64.deb");
    var root = DebianRoot.in(scratch.resolve("root"));
    root.dpkg("--install", deb);

    Result verified =
        Command.of("systemd-analyze", "verify", "--root=" + root.folder(), "notes.service").run();
    assertThat(verified.succeeded().err()).isEmpty();
    assertThat(root.resolve("etc/systemd/system/multi-user.target.wants/notes.service"))
        .isSymbolicLink();
    Path home = root.resolve("var/lib/notes");
    assertThat(root.resolve("etc/passwd"))
        .content()
        .containsPattern("\n_notes:.:" + Files.getAttribute(home, "unix:uid") + ":");

    Command server =
        Sandbox.in(scratch).command(root.resolve("usr/bin/notes")).env("JPKG_APP_HOME", home);
    assertThat(visit(server)).endsWith(" x");
    // dpkg takes the steps of an upgrade for any version that replaces an installed one.
    root.dpkg("--install", deb);
    assertThat(visit(server)).endsWith(" xx");
    root.dpkg("--purge", "notes");
    assertThat(root.resolve("usr/bin/notes")).doesNotExist();
    assertThat(home.resolve("visits.txt")).hasContent("xx");
  }

  @Test
  void theImageAnswersAsItsUserAndWritesToItsVolume() throws Exception {
    Path image = out.resolve("notes-1.0.0.oci.tar");
    Path copy = scratch.resolve("copy");
    skopeo("copy", "oci-archive:" + image, "dir:" + copy);
    JsonObject config =
        json(skopeo("inspect", "--config", "docker-archive:" + image)).getAsJsonObject("config");
    Path root = Files.createDirectory(scratch.resolve("root"));
    for (JsonElement layer :
        json(Files.readString(copy.resolve("manifest.json"))).getAsJsonArray("layers")) {
      String hash = layer.getAsJsonObject().get("digest").getAsString().replace("sha256:", "");
      Command.of("tar", "-xzf", copy.resolve(hash), "-C", root).run().succeeded();
    }

    Command start =
        Command.of("/usr/sbin/chroot", "--userspec=" + config.get("User").getAsString(), root)
            .args(config.getAsJsonArray("Entrypoint").get(0).getAsString())
            .clearEnv();
    for (JsonElement pair : config.getAsJsonArray("Env")) {
      String[] parts = pair.getAsString().split("=", 2);
      start.env(parts[0], parts[1]);
    }
    assertThat(visit(start)).isEqualTo("65532 /home/nonroot x");
    assertThat(config.getAsJsonObject("Volumes").keySet()).containsExactly("/data");
    assertThat(root.resolve("data/visits.txt")).hasContent("x");
  }

  private String skopeo(Object... args) throws IOException {
    return Command.of("skopeo", "--tmpdir", scratch, args).run().succeeded().out();
  }

  private static JsonObject json(String text) {
    return JsonParser.parseString(text).getAsJsonObject();
  }

  /** Starts the server, asks it once, and stops it. */
  private static String visit(Command server) throws Exception {
    Running running = server.start();
    while (!running.out().endsWith("\n")) {
      if (!running.process().isAlive()) {
        throw new AssertionError(running.await());
      }
      Thread.sleep(20);
    }
    try (var in = URI.create("http://127.0.0.1:" + running.out().strip()).toURL().openStream()) {
      return new String(in.readAllBytes(), UTF_8);
    } finally {
      running.process().destroy();
      running.await();
    }
  }
}
