package jpkg.samples.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.SoftToken;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A release that is signed with a key on a token. */
@Tag("platforms")
class TokenSigningIT {
  private static final List<String> RELEASE =
      List.of("release", "app", "--targets", "node22-win", "--out-path", "out");

  @TempDir static Path scratch;
  private static SoftToken token;

  @BeforeAll
  static void prepare() throws IOException {
    token = SoftToken.in(scratch.resolve("token"));
    Txtar.write(
        scratch.resolve("app"),
        """
        -- package.json --
        {"name": "tool", "version": "1.0.0", "bin": "tool.js", "pkg": {"postBuild": "echo was built"}}
        -- tool.js --
        console.log('tool');
        """);
  }

  @Test
  void aYubiKeySignsAndTheSignatureOutlivesItsCertificate() throws IOException {
    try (var publisher = new Publisher(scratch.resolve("out"), scratch)) {
      Result release = withYubiKey(Jpkg.command(), publisher.url("/time")).run().succeeded();
      assertThat(release.err()).contains("was built");
    }
    long inAYear = Instant.now().plus(Duration.ofDays(365)).getEpochSecond();
    Result verified =
        Command.of("osslsigncode", "verify", "-in", "out/tool-1.0.0-win-x64.exe", "-time", inAYear)
            .args("-CAfile", token.certificate(), "-TSA-CAfile", "time.pem")
            .in(scratch)
            .run();
    assertThat(verified.succeeded().out()).contains("Timestamp Server Signature verification: ok");
  }

  @Test
  void anyTokenOpensByItsConfiguration() throws IOException {
    Jpkg.command(RELEASE, "--sign-storetype", "PKCS11", "--sign-keystore", token.configuration())
        .args("--timestamp-url", "none", "--dry-run")
        .env(token.environment())
        .in(scratch)
        .run()
        .succeeded();
  }

  @Test
  void theBareJarReachesTheToken() throws IOException {
    Command java = Command.of("java", "-jar", Jpkg.JAR).env("JPKG_RUNTIME_SOURCE", "npm");
    withYubiKey(java, "none").args("--dry-run").run().succeeded();
  }

  @Test
  void aWrongPinCostsNoBuild() throws IOException {
    Result result = withYubiKey(Jpkg.command(), "none").env("JPKG_SIGN_PASSWORD", "135791").run();

    assertThat(result.exit()).isNotZero();
    assertThat(result.out() + result.err())
        .contains("[signing-failed]", "CKR_PIN_INCORRECT")
        .doesNotContain("135791", "was built");
  }

  @Test
  void aServerThatGivesNoTimestampCostsNoBuild() throws IOException {
    try (var publisher = new Publisher(scratch.resolve("out"), scratch)) {
      Result result = withYubiKey(Jpkg.command(), publisher.url("/absent")).run();

      assertThat(result.exit()).isNotZero();
      assertThat(result.err())
          .contains("[timestamp-failed]", publisher.url("/absent"), "404")
          .doesNotContain("was built");
    }
  }

  private static Command withYubiKey(Command jpkg, String timestampUrl) {
    return jpkg.args(RELEASE, "--sign-storetype", "YUBIKEY", "--timestamp-url", timestampUrl)
        .env(token.environment())
        .in(scratch);
  }
}
