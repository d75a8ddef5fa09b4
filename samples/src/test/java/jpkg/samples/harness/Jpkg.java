package jpkg.samples.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;

/** The jpkg of this checkout, run as its users run it. */
public final class Jpkg {
  /** The root of the checkout. Maven runs tests in their module's folder. */
  public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  public static final Path JAR = ROOT.resolve("bundler/target/jpkg.jar");

  private Jpkg() {}

  /** {@code ./jpkg}, with runtimes from npm, and a {@code --compact} that takes no time. */
  public static Command command(Object... args) {
    return Command.of(ROOT.resolve("jpkg"), args)
        .env("JPKG_RUNTIME_SOURCE", "npm")
        .env("JPKG_JAVA_OPTIONS", "-Djpkg.compactLevel=1");
  }

  /**
   * Builds for one target, and fails the test on any error or warning, except that npm has only an
   * old Node for the platform.
   *
   * @return {@code output}
   */
  public static Path build(Path input, String target, Path output, Object... flags)
      throws IOException {
    Result built = command("build", input, "--targets", target, "--output", output, flags).run();
    assertThat(built.succeeded().err())
        .as("%s", built)
        .doesNotContainPattern("(?m)^warning(?!.*the npm source has no fixed Node)");
    return output;
  }
}
