package jpkg.internal.inspect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.format.TinyBase;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ViewsTest {
  @TempDir Path folder;
  private PackagedApp app;

  @BeforeEach
  void open() throws IOException {
    var sample = new SampleExecutable().withRuntimeLicense().withJar();
    app = PackagedApp.open(sample.write(TinyBase.PE, folder));
  }

  @AfterEach
  void close() throws IOException {
    app.close();
  }

  @Test
  void overviewCountsEachPackageLargestFirst() {
    var json = new JsonObject();
    new Overview(app).addTo(json);
    assertThat(json.getAsJsonArray("packages").asList())
        .map(each -> each.getAsJsonObject())
        .map(each -> each.get("name").getAsString() + " " + each.get("files"))
        .containsExactly("@ui/color 4", "org.example:db 1", "tool 3", "names 1");
    var color = json.getAsJsonArray("packages").get(0).getAsJsonObject();
    assertThat(color.get("size").getAsInt()).isEqualTo(300 + 31 + 14 + 4);
    assertThat(color.get("storedSize").getAsInt()).isLessThan(300);
  }

  @Test
  void listShowsSizesAndLinks() {
    assertThat(new FileList(app).lines())
        .startsWith(
            "         5  cli/data/grüße.txt",
            "         4  cli/main.js",
            "         0  cli/node_modules/@ui/color -> ../../../node_modules/.store/color");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "node_modules/names/index.js",
        "./node_modules/names/",
        "names",
        "../node_modules/names/index.js",
        "/snapshot/app/node_modules/names/index.js",
        "C:\\snapshot\\app\\node_modules\\names\\index.js"
      })
  void whyTakesAnyNameOfAFile(String name) {
    assertThat(new ReasonChain(app, name).lines())
        .containsExactly(
            "cli/main.js  (the entry)",
            "  -> node_modules/.store/color/index.js  (named on line 3: @ui/color)",
            "  -> node_modules/names/index.js  (named on line 1: names)");
  }

  @Test
  void whyFollowsLinksAndFindsTheWayIntoAPackage() {
    assertThat(new ReasonChain(app, "node_modules/@ui/color/Licence.md").lines())
        .last()
        .isEqualTo("  -> node_modules/.store/color/Licence.md  (its package ships whole)");
    assertThat(new ReasonChain(app, "@ui/color").lines()).hasSize(2);
    assertThat(new ReasonChain(app, "data").lines())
        .containsExactly("cli/data/grüße.txt  (named in the configuration: data/*)");
  }

  @Test
  void whyRefusesWhatDoesNotShip() {
    assertThatThrownBy(() -> new ReasonChain(app, "node_modules/name"))
        .isInstanceOfSatisfying(
            Failure.class, it -> assertThat(it.error().id()).hasToString("not-shipped"))
        .hasMessageContaining("node_modules/name");
  }

  @Test
  void noticesHoldEveryLicenceTextAndNoCode() throws IOException {
    var notices = new Notices(app);
    assertThat(notices.lines())
        .containsSubsequence(
            "@ui/color 2.0.0+b1: (MIT OR CC0-1.0)",
            "Color's terms",
            "second line",
            "Vendored terms",
            "names 3.0.0: ISC",
            "No licence file came with it.",
            "The jar's notice",
            "node 24.18.1: MIT",
            "Node's terms")
        .doesNotContain("code");
    assertThat(notices.warnings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"## License", "Licence (MIT)\r\n-------"})
  void readmeStandsInForAMissingLicenceFile(String heading, @TempDir Path other)
      throws IOException {
    var sample = new SampleExecutable().withReadme("Usage\n" + heading + "\nTerms\n# Thanks\n");
    try (var withReadme = PackagedApp.open(sample.write(TinyBase.ELF, other))) {
      assertThat(new Notices(withReadme).lines())
          .contains("Terms")
          .doesNotContain("Usage", "# Thanks");
    }
  }

  @Test
  void noticesWarnWhenTheRuntimeCameWithoutItsLicence(@TempDir Path other) throws IOException {
    try (var bare = PackagedApp.open(new SampleExecutable().write(TinyBase.ELF, other))) {
      assertThat(new Notices(bare).warnings())
          .map(found -> found.id().toString())
          .containsExactly("no-runtime-license");
    }
  }
}
