package jpkg.samples.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.StockNode;
import jpkg.samples.harness.Trees;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The flags that a build shares with a release, and how a release fails. */
class ReleaseFlagsIT {
  @TempDir Path scratch;
  private Path app;

  @BeforeEach
  void writeApp() throws IOException {
    app =
        Txtar.write(
            scratch.resolve("app"),
            """
            -- package.json --
            {"name": "tool", "version": "0.0.0", "bin": {"other": "other.js", "tool": "tool.js"}}
            -- tool.js --
            console.log('tool');
            -- other.js --
            console.log('other', require('./package.json').version);
            """);
  }

  @Test
  void aBuildMakesOneCommandAtTheVersionGiven() throws IOException {
    assertThat(jpkg("build", "app", "--dry-run").succeeded().out())
        .contains("tool-linux", "Other commands: other");

    jpkg("build", "app", "--targets", "host", "--bin", "other", "--app-version", "v2.0.0-rc.1")
        .succeeded();

    assertThat(Sandbox.in(scratch).command(scratch.resolve("other")).run().out())
        .isEqualTo("other 2.0.0-rc.1\n");
    assertThat(jpkg("build", "app", "--bin", "third").err()).contains("third", "other, tool");
    assertThat(jpkg("build", "app", "--app-version", "latest").err())
        .contains("\"latest\" is not a version");
  }

  @Test
  void aBuildLoadsNoLibraryThatOnlyAReleaseOrADownloadNeeds() throws IOException {
    StockNode.binary("host");
    Jpkg.command("build", "app", "--output", "tool")
        .env("JPKG_JAVA_OPTIONS", "-Xlog:class+load:file=classes.log")
        .in(scratch)
        .run()
        .succeeded();

    assertThat(scratch.resolve("classes.log"))
        .content()
        .contains("com.google.gson.")
        .doesNotContain(
            "org.tukaani.",
            "net.jsign.",
            "org.bouncycastle.",
            "org.apache.hc.",
            "slf4j",
            "javax.net.ssl.",
            "java.net.http.",
            "HttpURLConnection");
  }

  @Test
  void theJarStaysSmall() throws IOException {
    assertThat(Files.size(Jpkg.JAR)).isLessThanOrEqualTo(22_000_000);
  }

  @Test
  void archiveTakesAValueOnlyAfterAnEqualsSign() throws IOException {
    assertThat(jpkg("build", "--archive", "app/", "--dry-run").succeeded().out())
        .contains("tool-linux.tar.gz", "tool-win.zip");
    assertThat(jpkg("--archive=xz", "app", "--dry-run", "-t", "linux,win").succeeded().out())
        .contains("tool-linux.tar.xz", "tool-win.tar.xz");
    assertThat(jpkg("build", "app", "--archive=rar").err()).contains("auto, xz");
  }

  @Test
  void byDefaultItHasFiveTargets() throws IOException {
    String plan = jpkg("release", "app", "--out-path", "out", "--dry-run").succeeded().out();

    assertThat(plan.lines().filter(line -> line.startsWith("Would write "))).hasSize(5 * 3 + 2);
    assertThat(plan)
        .contains("out/tool-0.0.0-linux-arm64.tar.gz", "macos-x64.cdx.json", "win-x64.zip");
    assertThat(scratch.resolve("out")).doesNotExist();
  }

  @Test
  void aFailedReleaseLeavesTheFolderAsItWas() throws IOException {
    Path earlier =
        Files.createDirectories(scratch.resolve("out")).resolve("tool-0.0.0-" + StockNode.HOST);
    Files.writeString(earlier, "earlier");
    Files.writeString(app.resolve(".pkgrc"), "{\"postBuild\": \"echo hook ran; exit 1\"}");
    Files.writeString(scratch.resolve("key.p12"), "no key");
    var release = List.of("release", "app", "--out-path", "out", "--targets");

    assertThat(jpkg(release, "host").err()).contains("hook ran", "error");
    assertThat(jpkg(release, "win", "--sign-keystore", "key.p12", "--timestamp-url", "none").err())
        .contains("the signing key can't be opened", "[signing-failed]")
        .doesNotContain("hook ran");
    assertThat(
            jpkg(
                    release,
                    "linux",
                    "--formats",
                    "oci",
                    "--base-image",
                    "127.0.0.1:1/base",
                    "--offline")
                .err())
        .contains("the base image can't be used")
        .doesNotContain("hook ran");

    assertThat(Trees.list(earlier.getParent())).containsExactly(earlier.getParent(), earlier);
    assertThat(earlier).hasContent("earlier");
  }

  private Result jpkg(Object... args) throws IOException {
    return Jpkg.command(args).in(scratch).run();
  }
}
