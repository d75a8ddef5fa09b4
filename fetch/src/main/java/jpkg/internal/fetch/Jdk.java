package jpkg.internal.fetch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jpkg.internal.fetch.Platform.Arch;
import jpkg.internal.fetch.Platform.Os;

/**
 * A JDK on this machine's disk, for any platform.
 *
 * @param version such as {@code 17.0.15}
 */
public record Jdk(String version, Platform platform, Path home) {
  private static final int OLDEST = 17;

  /** From this release on, jlink may work from its own image, and jmods come apart from a JDK. */
  static final int FIRST_WITHOUT_JMODS = 24;

  /** From this release on, jlink takes only the modules of its own vendor's same build. */
  static final int FIRST_TIED_TO_VENDOR = 26;

  /** The JDK in a folder, a macOS bundle, or around a program of its {@code bin}. */
  static Optional<Jdk> at(Path place) throws IOException {
    Path real = Files.exists(place) ? place.toRealPath() : place;
    for (String way : Files.isDirectory(real) ? List.of("", "Contents/Home") : List.of("../..")) {
      Path home = real.resolve(way).normalize();
      if (Files.isRegularFile(home.resolve("release"))) {
        return read(home);
      }
    }
    return Optional.empty();
  }

  private static Optional<Jdk> read(Path home) throws IOException {
    String release = Files.readString(home.resolve("release"), ISO_8859_1);
    String version = field(release, "JAVA_VERSION");
    Os os =
        switch (field(release, "OS_NAME")) {
          case "Linux" -> field(release, "LIBC").equals("musl") ? Os.ALPINE : Os.LINUX;
          case "Darwin" -> Os.MACOS;
          case "Windows" -> Os.WINDOWS;
          default -> null;
        };
    Arch arch =
        switch (field(release, "OS_ARCH")) {
          case "x86_64", "amd64" -> Arch.X64;
          case "aarch64", "arm64" -> Arch.ARM64;
          default -> null;
        };
    return os == null || arch == null || !version.matches("\\d{1,4}(\\.\\d{1,4})*")
        ? Optional.empty()
        : Optional.of(new Jdk(version, new Platform(os, arch), home));
  }

  private static String field(String release, String name) {
    Matcher field = Pattern.compile("(?<![A-Z_])" + name + "=\"?([\\w.]+)").matcher(release);
    return field.find() ? field.group(1) : "";
  }

  /** The first number of a version. */
  public static int feature(String version) {
    return Integer.parseInt(version.split("\\.", 2)[0]);
  }

  public int feature() {
    return feature(version);
  }

  public Optional<Path> jmods() {
    Path jmods = home.resolve("jmods");
    return Files.exists(jmods.resolve("java.base.jmod")) ? Optional.of(jmods) : Optional.empty();
  }

  boolean isTemurin() throws IOException {
    return Files.readString(home.resolve("release"), ISO_8859_1)
        .contains("IMPLEMENTOR=\"Eclipse Adoptium\"");
  }

  /** Whether its jlink runs on this machine. */
  boolean canLink() {
    return platform.isHost() && Files.isExecutable(program("jlink"));
  }

  /** Why no image can be made of it, if that is so. */
  Optional<String> defect() {
    if (feature() < OLDEST) {
      return Optional.of("it is Java " + version + ", and jpkg needs " + OLDEST + " or later");
    }
    return jmods().isPresent() || (canLink() && feature() >= FIRST_WITHOUT_JMODS)
        ? Optional.empty()
        : Optional.of("it has no jmods folder");
  }

  /** A file name that changes when the JDK does, and not when it moves. */
  public String fingerprint() throws IOException {
    Path base =
        jmods().map(jmods -> jmods.resolve("java.base.jmod")).orElse(home.resolve("lib/modules"));
    return Digests.key(version + " " + Files.size(base) + " " + Files.getLastModifiedTime(base));
  }

  /** Runs a program of {@code bin} in a scratch folder. If it fails, gives what it printed. */
  public Optional<String> complaintOf(String program, List<String> arguments, Path scratch)
      throws IOException {
    var command = new ArrayList<>(List.of(program(program).toString()));
    command.addAll(arguments);
    Path log = scratch.resolve(program + ".log");
    var noUserOptions =
        Map.of("JAVA_TOOL_OPTIONS", "", "JDK_JAVA_OPTIONS", "", "_JAVA_OPTIONS", "");
    if (Tool.run(command, scratch, noUserOptions, log)) {
      return Optional.empty();
    }
    return Optional.of(
        Tool.lines(log).stream()
            .filter(line -> !line.contains("Picked up "))
            .limit(2)
            .collect(Collectors.joining(" ")));
  }

  private Path program(String name) {
    return home.resolve("bin").resolve(name + platform.executableSuffix());
  }
}
