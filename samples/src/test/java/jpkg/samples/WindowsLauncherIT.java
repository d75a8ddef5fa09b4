package jpkg.samples;

import static jpkg.samples.harness.Sandbox.windowsPath;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jpkg.samples.harness.Apps;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.StockNode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** jpkg.cmd and the jar on a Windows host: Wine, with a Windows JDK. */
@Tag("platforms")
class WindowsLauncherIT {
  private Sandbox sandbox;
  private Path folder;

  @BeforeEach
  void install(@TempDir Path scratch) throws IOException {
    sandbox = Sandbox.in(scratch);
    folder = Files.createDirectory(scratch.resolve("Program Files (x86)"));
    Files.copy(Jpkg.ROOT.resolve("jpkg.cmd"), folder.resolve("jpkg.cmd"));
    Files.copy(Jpkg.JAR, folder.resolve("jpkg.jar"));
  }

  @Test
  void buildsAWorkingExecutable() throws IOException {
    Apps.install("assets", sandbox.cwd().resolve("my app"));
    String node = windowsPath(StockNode.binary("node22-win-x64"));
    withJava("build", "my app", "--targets", "node22-win", "--output", "my app.exe")
        .args("--runtime", node, "--offline")
        .run()
        .succeeded();
    Result greeted = sandbox.wine(sandbox.cwd().resolve("my app.exe"), "en", "Ada").run();
    assertThat(greeted.succeeded().out()).isEqualTo("Dear Ada, please come to dinner on Friday.\n");
  }

  @Test
  void passesTheExitCodeOn() throws IOException {
    Result result = withJava("build", "--no-such-flag").run();
    assertThat(result.err()).contains("--no-such-flag");
    assertThat(result.exit()).isEqualTo(2);
  }

  @Test
  void theNpmCommandKeepsWildcardsFromJava() throws IOException {
    for (String file :
        List.of("package.json", "bundler/jvm.flags", "npm/bin.js", "npm/jar.js", "npm/launch.js")) {
      Files.createDirectories(folder.resolve(file).getParent());
      Files.copy(Jpkg.ROOT.resolve(file), folder.resolve(file));
    }
    Files.move(folder.resolve("jpkg.jar"), folder.resolve("npm/jpkg.jar"));
    Files.writeString(sandbox.cwd().resolve("match.exe"), "");
    Result result =
        onJava(sandbox.wine(StockNode.binary("win"), windowsPath(folder.resolve("npm/bin.js"))))
            .args("inspect", "*.exe")
            .run();
    assertThat(result.err()).contains("*.exe").doesNotContain("match.exe");
  }

  @Test
  void saysWhenJavaIsMissing() throws IOException {
    Result result = launcher("--version").run();
    assertThat(result.err()).startsWith("error: Java was not found");
    assertThat(result.exit()).isEqualTo(1);
  }

  private Command withJava(Object... args) throws IOException {
    return onJava(launcher(args));
  }

  private static Command onJava(Command command) {
    String jdk = System.getenv("JPKG_WINDOWS_JDK");
    assertThat(jdk).as("JPKG_WINDOWS_JDK, which docs/testing.md explains").isNotNull();
    return command
        .env("JAVA_HOME", windowsPath(Path.of(jdk)))
        .env("JPKG_JAVA_OPTIONS", Sandbox.JAVA_UNDER_WINE);
  }

  private Command launcher(Object... args) throws IOException {
    return sandbox
        .wine(Path.of("cmd"), "/c", "jpkg", args)
        .env("WINEPATH", windowsPath(folder))
        .env("JPKG_CACHE", windowsPath(sandbox.home()));
  }
}
