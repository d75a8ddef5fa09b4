package jpkg.internal.fetch;

import java.util.Optional;

/** Where an executable runs. */
public record Platform(Os os, Arch arch) {
  /** An operating system, together with its C library. */
  public enum Os {
    LINUX("linux", "linux"),
    ALPINE("alpine", "linux"),
    MACOS("macos", "darwin"),
    WINDOWS("win", "win32");

    private final String token;
    private final String nodeName;

    Os(String token, String nodeName) {
      this.token = token;
      this.nodeName = nodeName;
    }

    /** The spelling in targets and output names. */
    public String token() {
      return token;
    }

    /** The value of {@code process.platform}. */
    public String nodeName() {
      return nodeName;
    }
  }

  /** A CPU. */
  public enum Arch {
    X64("x64"),
    ARM64("arm64");

    private final String token;

    Arch(String token) {
      this.token = token;
    }

    /** The spelling in targets and output names, and the value of {@code process.arch}. */
    public String token() {
      return token;
    }
  }

  /** This machine. Fails where no target describes it. */
  public static Platform host() {
    return Detected.PLATFORM.orElseThrow(Host::unsupported);
  }

  public boolean isHost() {
    Optional<Platform> host = Detected.PLATFORM;
    return host.isPresent() && host.get().os == os && host.get().arch == arch;
  }

  public String executableSuffix() {
    return os == Os.WINDOWS ? ".exe" : "";
  }

  @Override
  public String toString() {
    return os.token() + "-" + arch.token();
  }

  /** Detection reads a file, so it is done once, on first use. */
  private static final class Detected {
    static final Optional<Platform> PLATFORM = detect();
  }

  private static Optional<Platform> detect() {
    Arch arch =
        switch (System.getProperty("os.arch")) {
          case "amd64", "x86_64" -> Arch.X64;
          case "aarch64", "arm64" -> Arch.ARM64;
          default -> null;
        };
    if (arch == null) {
      return Optional.empty();
    }
    if (System.getProperty("os.name").equals("Linux")) {
      return Optional.of(new Platform(Host.usesMusl() ? Os.ALPINE : Os.LINUX, arch));
    }
    return Host.isWindows() || Host.isMac()
        ? Optional.of(new Platform(Host.isMac() ? Os.MACOS : Os.WINDOWS, arch))
        : Optional.empty();
  }
}
