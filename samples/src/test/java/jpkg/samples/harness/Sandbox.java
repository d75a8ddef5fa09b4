package jpkg.samples.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** A user's machine with nothing on it: an empty home, a working folder, and nothing on PATH. */
public record Sandbox(Path home, Path cwd) {
  /**
   * Java lists the network adapters to seed its random numbers. With IPv6, Wine 10 may fail at it.
   */
  public static final String JAVA_UNDER_WINE = "-Djava.net.preferIPv4Stack=true";

  private static final String ARM64_LIBRARIES = "/usr/aarch64-linux-gnu";

  public static Sandbox in(Path folder) throws IOException {
    return new Sandbox(
        Files.createDirectories(folder.resolve("home")),
        Files.createDirectories(folder.resolve("cwd")));
  }

  /** Runs a program of this platform. */
  public Command command(Path program, Object... args) {
    return isolate(Command.of(program, args));
  }

  /** Runs a Windows program. */
  public Command wine(Path program, Object... args) throws IOException {
    return isolate(Command.of(Wine.PROGRAM, program, args)).env(Wine.environment());
  }

  /** Runs a shell's line in which {@code "$@"} starts a Windows program. */
  public Command wineInShell(String line, Path program) throws IOException {
    return isolate(Command.of("/bin/sh", "-c", line, "sh", Wine.PROGRAM, program))
        .env(Wine.environment());
  }

  /** The folder in which commands under Wine have their homes. */
  public static Path wineHomes() throws IOException {
    Path users = Path.of(Wine.environment().get("WINEPREFIX"), "drive_c/users");
    return users.resolve(System.getProperty("user.name")).resolve("AppData/Roaming/jpkg-apps");
  }

  /** An absolute path as a program under Wine knows it. */
  public static String windowsPath(Path path) {
    return "Z:" + path.toString().replace('/', '\\');
  }

  /** Runs a linux-arm64 program. */
  public Command qemu(Path program, Object... args) {
    return isolate(Command.of("qemu-aarch64", "-L", ARM64_LIBRARIES, program, args));
  }

  /** Runs one that starts others. Only a namespace of its own learns to hand those to qemu. */
  public Command qemuForAll(Path program, Object... args) {
    String rule = ":arm64:M:18:\\xb7\\x00::/usr/bin/qemu-aarch64:";
    String line =
        "/bin/mount -t binfmt_misc none /mnt && printf %s \"$0\" > /mnt/register && exec \"$@\"";
    return isolate(Command.of("unshare", "--map-root-user", "--mount", "/bin/sh", "-c", line))
        .args(rule, program, args)
        .env("QEMU_LD_PREFIX", ARM64_LIBRARIES);
  }

  /** Runs an alpine-x64 program. */
  public Command musl(Path program, Object... args) {
    return isolate(Musl.command(program, args));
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
