package jpkg.internal.fetch;

import static jpkg.internal.fetch.Fixtures.assertFails;
import static jpkg.internal.fetch.Fixtures.tarGz;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jpkg.internal.fetch.RuntimePlan.Action;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the real make and patch, on a source tree that has the shape of Node's. */
@Tag("platforms")
class SourceBuildTest {
  private static final Target HOST = Fixtures.target("host");

  @TempDir Path folder;
  @AutoClose final LoopbackServer mirror = new LoopbackServer();
  private FetchSettings settings;
  private String sourcePath;

  SourceBuildTest() throws IOException {}

  @BeforeEach
  void publishTheSource() throws IOException {
    settings = FetchSettings.from(Fixtures.environment(folder, mirror.url(), mirror.url()));
    byte[] source =
        tarGz(
            "node/configure", "#!/bin/sh\nprintf '[%s]' \"$@\" > config\n",
            "node/Makefile",
                "all:\n\tmkdir -p out/Release && cat node.cc config > out/Release/node\n",
            "node/node.cc", "stock\n",
            "node/LICENSE", "terms");
    sourcePath = mirror.release(HOST.nodeVersion(), ".tar.gz", source);
  }

  private Runtimes building(List<Path> patches, String... flags) {
    var recipe = new SourceRecipe(patches, List.of(flags));
    return new Runtimes(settings.withSourceBuild(recipe), FetchListener.SILENT);
  }

  private Path patch(String from, String to) throws IOException {
    String diff = "--- a/node.cc\n+++ b/node.cc\n@@ -1 +1 @@\n-" + from + "\n+" + to + "\n";
    return Files.writeString(folder.resolve(to + " it.patch"), diff);
  }

  @Test
  void compilesOncePerRecipeAndLaterBuildsUseTheResult() throws IOException {
    List<Path> patches = List.of(patch("stock", "first"), patch("first", "second"));
    Runtimes runtimes = building(patches, "--with-intl=none", "--tag=$(a b)");
    assertThat(runtimes.plan(HOST).action()).isEqualTo(Action.BUILD);
    NodeRuntime built = runtimes.resolve(HOST);
    String cpu = HOST.platform().arch().token();
    assertThat(built.binary())
        .hasContent("second\n[--dest-cpu=" + cpu + "][--with-intl=none][--tag=$(a b)]");
    assertThat(runtimes.plan(HOST).action()).isEqualTo(Action.EXISTS);
    assertThat(runtimes.resolve(HOST)).isEqualTo(built);
    assertThat(new Runtimes(settings, FetchListener.SILENT).resolve(HOST)).isEqualTo(built);
    assertThat(mirror.requests).hasSize(2);

    NodeRuntime plain = building(List.of()).resolve(HOST);
    assertThat(plain.binary()).content().startsWith("stock");
    assertThat(plain.workFolder()).isNotEqualTo(built.workFolder());
  }

  @Test
  void aFailedBuildShowsItsOutputAndKeepsTheEarlierRuntime() throws IOException {
    NodeRuntime earlier = building(List.of()).resolve(HOST);
    Runtimes failing = building(List.of(patch("absent", "new")));
    assertThat(assertFails("build-failed", () -> failing.resolve(HOST)))
        .hasMessageContainingAll("new it.patch", "node.cc");
    assertThat(earlier.binary()).content().startsWith("stock");
  }

  @Test
  void neverRunsUnverifiedSource() throws IOException {
    mirror.route(sourcePath, LoopbackServer.body(tarGz("node/configure", "#!/bin/sh\n")));
    assertFails("checksum-mismatch", () -> building(List.of()).resolve(HOST));
  }

  @Test
  void neverStartsUnasked() {
    var runtimes = new Runtimes(settings, FetchListener.SILENT);
    assertFails("runtime-not-found", () -> runtimes.resolve(HOST));
    assertThat(mirror.requests).doesNotContain(sourcePath);
  }

  @Test
  void refusesHopelessRecipesBeforeDownloading() {
    assertFails("cannot-build", () -> building(List.of()).resolve(Fixtures.target("win")));
    assertFails("cannot-build", () -> building(List.of(), "--shared").resolve(HOST));
    assertFails("cannot-build", () -> building(List.of(folder.resolve("none"))).resolve(HOST));
    assertThat(mirror.requests).isEmpty();
  }
}
