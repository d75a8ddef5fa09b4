package jpkg.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Running;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code ./jpkg} in a checkout of its own, where a stand-in for Maven counts the builds. */
class LauncherIT {
  @TempDir Path scratch;
  private Path checkout;

  @BeforeEach
  void makeCheckout() throws IOException {
    checkout = Txtar.write(scratch.resolve("my checkout"), "-- pom.xml --\n");
    for (String module : List.of("diagnostics", "vfs", "fetch", "bootstrap", "bundler")) {
      Txtar.write(checkout.resolve(module), "-- pom.xml --\n-- src/main/source --\n");
    }
    Files.copy(Jpkg.ROOT.resolve("bundler/jvm.flags"), checkout.resolve("bundler/jvm.flags"));
    Files.copy(
        Jpkg.ROOT.resolve("jpkg"), checkout.resolve("jpkg"), StandardCopyOption.COPY_ATTRIBUTES);
    Txtar.write(
        scratch,
        """
        -- bin/mvn (executable) --
        #!/bin/sh
        echo built >> ../builds
        echo "Maven's own words"
        sleep 1
        [ ! -f vfs/src/main/broken ] && cp "$REAL_JAR" bundler/target/jpkg.jar
        -- absolute -> %s --
        -- my bin/jpkg -> ../absolute --
        """
            .formatted(checkout.resolve("jpkg")));
  }

  @Test
  void buildsOnceForTwoAtOnceAndAgainOnlyAfterAChange() throws IOException {
    Running first = version().start();
    Running second = version().start();
    for (Result result : List.of(first.await(), second.await(), version().run())) {
      assertThat(result.succeeded().out()).matches("[\\d.]+\n");
      assertThat(result.err()).doesNotContain("Maven's own words");
    }
    assertThat(scratch.resolve("builds")).hasContent("built");

    Files.delete(checkout.resolve("bootstrap/src/main/source"));
    assertThat(version().run().succeeded().err()).isEqualTo("Building jpkg ...\n");
    assertThat(scratch.resolve("builds")).hasContent("built\nbuilt");
  }

  @Test
  void showsWhyTheBuildFailedAndIgnoresALockThatWasLeftBehind() throws IOException {
    Txtar.write(
        checkout, "-- vfs/src/main/broken --\n-- bundler/target/launcher/lock -> 2147483647 --\n");
    Result result = version().run();

    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("Maven's own words", "error: jpkg could not be built");
  }

  @Test
  void theFirstWholeBuildCompletesTheArchiveOfClasses() throws IOException {
    // This checkout has no sample for a trial build.
    version().run().succeeded();
    Path app = Files.writeString(scratch.resolve("app.js"), "console.log(1);");
    Command build =
        Command.of(checkout.resolve("jpkg"), "build", app, "--output", scratch.resolve("app"))
            .env("JPKG_RUNTIME_SOURCE", "npm")
            .env("JPKG_JAVA_OPTIONS", "-Xlog:class+load");
    // JDK 17 archives only its own classes where the path has a space.
    String archived = "java.lang.ProcessBuilder source: shared objects file";

    assertThat(build.run().succeeded().out()).doesNotContain(archived);
    assertThat(build.run().succeeded().out()).contains(archived);
  }

  /** Through a relative and an absolute link, from another folder. */
  private Command version() {
    return Command.of("sh", "-c", "'../my bin/jpkg' --version")
        .in(scratch.resolve("bin"))
        .env("PATH", scratch.resolve("bin") + ":" + System.getenv("PATH"))
        .env("REAL_JAR", Jpkg.JAR);
  }
}
