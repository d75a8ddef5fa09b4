package jpkg.samples.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** A user's machine with nothing on it: an empty home, a working folder, and nothing on PATH. */
public record Sandbox(Path home, Path cwd) {
  public static Sandbox in(Path folder) throws IOException {
    return new Sandbox(
        Files.createDirectories(folder.resolve("home")),
        Files.createDirectories(folder.resolve("cwd")));
  }

  /** Runs a program of this platform. */
  public Command command(Path program, Object... args) {
    return isolate(Command.of(program, args));
  }

  /** Runs a Windows program. Wine 8 can't start a Node later than 22. */
  public Command wine(Path program, Object... args) throws IOException {
    // Wine's start script needs the system's tools; Windows programs get a PATH of their own.
    return isolate(Command.of("wine", program, args))
        .env("PATH", "/usr/bin:/bin")
        .env(Wine.environment());
  }

  /** An absolute path as a program under Wine knows it. */
  public static String windowsPath(Path path) {
    return "Z:" + path.toString().replace('/', '\\');
  }

  /** Runs a linux-arm64 program. */
  public Command qemu(Path program, Object... args) {
    return isolate(Command.of("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", program, args));
  }

  private Command isolate(Command command) {
    return command
        .in(cwd)
        .clearEnv()
        .env("HOME", home)
        .env("PATH", home)
        .env("LANG", "C.UTF-8")
        .timeout(Duration.ofMinutes(2));
  }
}
