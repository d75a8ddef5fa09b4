package jpkg.samples.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Running;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.Trees;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Windows builds of JVM apps, made here from a Windows JDK and run under Wine. */
@Tag("platforms")
class WindowsJvmIT {
  @TempDir Path scratch;
  private String cache = "cache";

  @Test
  void databaseShell() throws IOException {
    // Wine gives a program its long path again, so there the name must fit the ANSI code page.
    cache = "Zoë & co";
    Sandbox sandbox = Sandbox.in(scratch);
    Path app =
        build(Jvm.H2, "--main-class", "org.h2.tools.Shell", "--options=" + Sandbox.JAVA_UNDER_WINE);
    assertThat(PublishedJarsIT.untimed(wine(app, PublishedJarsIT.QUERY)))
        .contains("tea  | 7")
        .isEqualTo(
            PublishedJarsIT.untimed(
                sandbox.command(
                    Jvm.JAVA, "-cp", Jvm.H2, "org.h2.tools.Shell", PublishedJarsIT.QUERY)));
    Command settings = wine(app, "-help").env("JDK_JAVA_OPTIONS", "-XshowSettings:properties");
    assertThat(settings.run().err()).containsPattern("java.class.path = [ -~]+\\.jar");
    assertThat(Jvm.inspect(app, "--sbom"))
        .contains("pkg:generic/openjdk@17", "pkg:generic/zstd")
        .doesNotContain("generic/node");
    assertThat(Files.size(app)).isLessThan(40_000_000);
  }

  @Test
  void argumentsStreamsAndTheCache() throws IOException {
    Path app =
        build(Probe.jar().writeTo(scratch.resolve("probe.jar")), "--options=-Dbaked=a \"b\"");
    Files.writeString(Sandbox.in(scratch).cwd().resolve("for the wildcard"), "");
    var starts = new ArrayList<Running>();
    for (int i = 0; i < 2; i++) {
      starts.add(wine(app, "args", Probe.HARD_ARGUMENTS).start());
    }
    for (Running start : starts) {
      Result result = start.await().succeeded();
      assertThat(result.out() + result.err()).isEqualTo(Probe.echoOf(Probe.HARD_ARGUMENTS));
    }
    for (Path file : Trees.list(scratch.resolve(cache))) {
      if (file.endsWith("jvm.dll") || file.endsWith("probe.jar")) {
        Files.delete(file);
      }
    }
    Result result = wine(app, "streams").stdin("input").run();
    assertThat(List.of(result.out(), result.err(), result.exit()))
        .containsExactly("input", "to stderr", 42);
    assertThat(
            wine(app, "property", "baked").env("JAVA_TOOL_OPTIONS", "-Xlog:class+load").run().out())
        .contains("a \"b\"", "probe.Main source: shared objects file");
    assertThat(Jvm.inspect(app)).contains("options  -Dbaked=a \"b\"");
  }

  @Test
  void aDamagedDownloadSaysSo() throws IOException {
    Path app = build(Probe.jar().writeTo(scratch.resolve("probe.jar")));
    byte[] bytes = Files.readAllBytes(app);
    bytes[bytes.length / 2] ^= 1;
    Result result = wine(Files.write(app, bytes), "args").run();
    assertThat(result.err()).contains("damaged");
    assertThat(result.exit()).isEqualTo(1);
  }

  @Test
  void withNoConsoleItStartsTheJvmThatNeedsNone() throws IOException {
    Path app = build(Probe.jar().writeTo(scratch.resolve("probe.jar")), "--hide-console");
    Result result = wine(app, "streams").stdin("input").env("_JAVA_LAUNCHER_DEBUG", "1").run();
    assertThat(result.out()).contains("javaw:on").endsWith("input");
    assertThat(result.exit()).isEqualTo(42);
  }

  private Path build(Path jar, Object... flags) throws IOException {
    String jdk =
        Objects.requireNonNull(System.getenv("JPKG_WINDOWS_JDK"), "JPKG_WINDOWS_JDK names no JDK");
    return Jvm.build(jar, scratch.resolve("app.exe"), "--targets", "win", "--runtime", jdk, flags);
  }

  private Command wine(Path app, Object... args) throws IOException {
    return Sandbox.in(scratch)
        .wine(app, args)
        .timeout(Duration.ofMinutes(5))
        .env("JPKG_APP_CACHE", Sandbox.windowsPath(scratch.resolve(cache)));
  }
}
