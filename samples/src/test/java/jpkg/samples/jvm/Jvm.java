package jpkg.samples.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.Callable;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;

/** Builds JVM apps, and runs them on the JDK that they are compared with. */
final class Jvm {
  static final Path HOME = Path.of(System.getProperty("java.home"));
  static final Path JAVA = HOME.resolve("bin/java");

  static final Path FORMATTER = published("google-java-format-1.28.0-all-deps.jar");
  static final Path H2 = published("h2-2.3.232.jar");
  static final Path SPRING_LOADER = published("spring-boot-loader-3.5.16.jar");
  static final Path WIREMOCK = published("wiremock-standalone-3.13.2.jar");

  private Jvm() {}

  /** jpkg with this JDK. A download would go to a closed port on this machine. */
  static Command jpkg(Object... args) {
    return Jpkg.command(args).env("JAVA_HOME", HOME).env("JPKG_JDK_MIRROR", "http://127.0.0.1:1");
  }

  /** Fails on any warning but the one that a distribution's JDK earns. */
  static Path build(Path jar, Path output, Object... flags) throws IOException {
    Result built = jpkg("build", jar, "--output", output, flags).run().succeeded();
    assertThat(built.err())
        .as("%s", built)
        .doesNotContainPattern("(?m)^warning(?!.*links libraries outside itself)");
    return output;
  }

  static String inspect(Path executable, Object... flags) throws IOException {
    return jpkg("inspect", executable, flags).run().succeeded().out();
  }

  static void await(String what, Callable<Boolean> condition) throws Exception {
    Instant limit = Instant.now().plusSeconds(120);
    while (!condition.call()) {
      assertThat(Instant.now()).as("the wait for %s", what).isBefore(limit);
      Thread.sleep(20);
    }
  }

  private static Path published(String name) {
    return Jpkg.ROOT.resolve("samples/target/jars").resolve(name);
  }
}
