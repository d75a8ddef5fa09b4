package jpkg.samples.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jpkg.internal.fetch.FetchSettings;
import jpkg.samples.harness.Apps;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.SoftToken;
import jpkg.samples.harness.StockNode;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** jpkg, packaged by itself, on a machine with no Java. */
class SelfMadeIT {
  @TempDir static Path scratch;
  private static Path selfMade;
  private static Sandbox sandbox;

  @BeforeAll
  static void release() throws IOException {
    Path dist = scratch.resolve("dist");
    Command.of(Jpkg.ROOT.resolve("release"), "--targets", "host", "--out-path", dist, "--offline")
        .env("JAVA_HOME", Jvm.HOME)
        .run()
        .succeeded();
    String stem = "jpkg-" + Jpkg.command("--version").run().out().strip() + "-" + StockNode.HOST;
    assertThat(dist.toFile().list()).contains(stem + ".cdx.json", "SHA256SUMS", "release.json");
    Command.of("tar", "-xzf", dist.resolve(stem + ".tar.gz"), "-C", scratch).run().succeeded();
    assertThat(scratch.resolve("LICENSE")).hasSameTextualContentAs(Jpkg.ROOT.resolve("LICENSE"));
    selfMade = scratch.resolve("jpkg");
    sandbox = Sandbox.in(scratch);
  }

  @Test
  void buildsANodeAppToTheSameBytesAsTheJar() throws IOException {
    Path hello = Apps.SAMPLES.resolve("hello");
    Path byJar = Jpkg.build(hello, "host", scratch.resolve("hello"));
    Path bySelf = scratch.resolve("déjà/hello");
    selfMade("build", hello, "--output", bySelf).unset("LANG").run().succeeded();
    assertThat(Files.mismatch(bySelf, byJar)).isEqualTo(-1);
  }

  @Test
  void needsAJdkForAJarAndSaysSo() throws IOException {
    Path jar = Probe.jar().writeTo(scratch.resolve("probe.jar"));
    Path bySelf = scratch.resolve("by-self");
    Command build = selfMade("build", jar, "--output", bySelf);
    assertThat(build.run().err()).contains("there is no JDK", "JAVA_HOME");
    build.env("PATH", Jvm.HOME.resolve("bin")).run().succeeded();
    assertThat(Files.mismatch(bySelf, Jvm.build(jar, scratch.resolve("by-jar")))).isEqualTo(-1);
  }

  @Test
  @Tag("platforms")
  void reachesASigningToken() throws IOException {
    StockNode.binary("node22-win-x64");
    selfMade("release", Apps.SAMPLES.resolve("hello"), "--targets", "node22-win-x64", "--dry-run")
        .args("--out-path", "signed", "--app-version", "1.0.0")
        .args("--sign-storetype", "YUBIKEY", "--timestamp-url", "none")
        .env(SoftToken.in(scratch.resolve("token")).environment())
        .run()
        .succeeded();
  }

  private static Command selfMade(Object... args) {
    return sandbox
        .command(selfMade, args, "--offline", "--runtime-source", "npm")
        .env("JPKG_CACHE", FetchSettings.from(System.getenv()).cache().root());
  }
}
