package jpkg.samples;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import jpkg.samples.harness.Apps;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Trees;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two builds of ESLint that share nothing but their input. */
class ReproducibleIT {
  private static final String PRIVATE_FILES =
      """
      -- .env --
      TOKEN=private-token
      -- .git/HEAD --
      ref: refs/heads/private-branch
      -- .gitignore --
      *.sql
      -- data/dump.sql --
      INSERT INTO customers VALUES ('private-customer');
      -- data/TITLE.txt --
      public-title
      """;

  @TempDir static Path scratch;

  @BeforeAll
  static void buildTwice() throws IOException {
    // In Turkish, the lower case of I is not i.
    build("turkish", "İkinci klasör/linter", Instant.parse("2011-02-03T04:05:06Z"))
        .env("LC_ALL", "tr_TR.UTF-8")
        .env("JAVA_TOOL_OPTIONS", "-Duser.language=tr -Duser.country=TR")
        .env("TZ", "Europe/Istanbul")
        .run()
        .succeeded();
    build("plain", "checkout", Instant.now()).env("LC_ALL", "C").env("TZ", "UTC").run().succeeded();
  }

  @Test
  void areByteEqual() throws IOException {
    assertThat(Files.mismatch(output("turkish"), output("plain")))
        .as("offset of the first difference")
        .isEqualTo(-1);
  }

  @Test
  void aBuildWithTheBootstrapsKeptCachesIsEqualToo() throws IOException {
    build("again", "again", Instant.now())
        .env("JPKG_CACHE", scratch.resolve("plain-cache"))
        .run()
        .succeeded();
    assertThat(Trees.list(scratch.resolve("plain-cache")))
        .anyMatch(file -> file.getFileName().toString().startsWith("bootstrap-"));
    assertThat(Files.mismatch(output("again"), output("plain"))).isEqualTo(-1);
  }

  @Test
  void holdNoBuildPathAndNothingPrivate() throws IOException {
    String executable = Files.readString(output("plain"), ISO_8859_1);
    List<String> texts =
        List.of(
            scratch.getFileName().toString(),
            Jpkg.ROOT + "/bundler",
            "private-token",
            "private-branch",
            "private-customer",
            "public-title");
    assertThat(texts).filteredOn(executable::contains).containsExactly("public-title");
  }

  private static Command build(String name, String folder, Instant modified) throws IOException {
    Path app = Txtar.write(Apps.install("apps/eslint/app", scratch.resolve(folder)), PRIVATE_FILES);
    for (Path path : Trees.list(app)) {
      Files.setLastModifiedTime(path, FileTime.from(modified));
    }
    return Jpkg.command("build", ".", "--targets", "host", "--output", output(name))
        .in(app)
        .env("JPKG_CACHE", scratch.resolve(name + "-cache"));
  }

  private static Path output(String name) {
    return scratch.resolve(name).resolve("eslint");
  }
}
