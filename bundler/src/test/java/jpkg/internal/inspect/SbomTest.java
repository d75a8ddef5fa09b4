package jpkg.internal.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jpkg.internal.format.TinyBase;
import jpkg.internal.model.Component;
import org.cyclonedx.Version;
import org.cyclonedx.exception.ParseException;
import org.cyclonedx.parsers.JsonParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SbomTest {
  @TempDir Path folder;

  @Test
  void validatesWhateverPackagesDeclare() throws IOException {
    var licenses = new ArrayList<>(SbomLicense.commonIds());
    licenses.addAll(List.of("SEE LICENSE IN x.txt", "mit", "Apache 2.0", "MIT OR Own", "", "()"));
    var sample = new SampleExecutable().withJar();
    for (var license : licenses) {
      sample.with(new Component(license, "npm", "p " + license, null, license, false));
    }
    sample.with(new Component("second/copy", "npm", "names", "3.0.0", "ISC", false));
    var sbom = sbom(sample);
    assertThat(schemaErrors(sbom)).isEmpty();

    sbom.getAsJsonArray("components").get(0).getAsJsonObject().addProperty("type", "nonsense");
    assertThat(schemaErrors(sbom)).isNotEmpty();
  }

  @Test
  void namesTheRuntimeAndEveryPackage() throws Exception {
    var json = sbom(new SampleExecutable().withJar());
    var bom = new JsonParser().parse(json.toString().getBytes(UTF_8));
    assertThat(bom.getMetadata().getComponent().getPurl()).isEqualTo("pkg:npm/tool@1.0.0");
    assertThat(bom.getComponents())
        .map(each -> tuple(each.getName(), each.getPurl()))
        .containsExactly(
            tuple("node", "pkg:generic/node@24.18.1"),
            tuple("db", "pkg:maven/org.example/db@4.0"),
            tuple("@ui/color", "pkg:npm/%40ui/color@2.0.0%2Bb1"),
            tuple("names", "pkg:npm/names@3.0.0"));
    assertThat(bom.getComponents())
        .map(each -> each.getCpe())
        .containsExactly("cpe:2.3:a:nodejs:node.js:24.18.1:*:*:*:*:*:*:*", null, null, null);
    assertThat(json.toString())
        .contains(
            "{\"expression\":\"(MIT OR CC0-1.0)\"}",
            "{\"license\":{\"id\":\"ISC\"}}",
            "{\"license\":{\"name\":\"UNLICENSED\"}}",
            "color@2.0.0%2Bb1\",\"dependsOn\":[\"pkg:npm/names@3.0.0\"]",
            "tool@1.0.0\",\"dependsOn\":[\"pkg:generic/node@24.18.1\",");
  }

  private JsonObject sbom(SampleExecutable sample) throws IOException {
    try (var app = PackagedApp.open(sample.write(TinyBase.MACH_O, folder))) {
      return Sbom.of(app);
    }
  }

  private static List<ParseException> schemaErrors(JsonObject sbom) throws IOException {
    return new JsonParser().validate(sbom.toString().getBytes(UTF_8), Version.VERSION_16);
  }
}
