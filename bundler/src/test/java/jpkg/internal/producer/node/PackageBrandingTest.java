package jpkg.internal.producer.node;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import jpkg.internal.format.VersionInfo;
import org.junit.jupiter.api.Test;

class PackageBrandingTest {
  @Test
  void fieldsComeFromPackageJson() {
    assertThat(
            version(
                """
                {"productName": "Tool Pro", "version": "1.2.3", "description": "Does it",
                 "author": "Example (Europe) Ltd <mail@example.com> (https://example.com)",
                 "copyright": "© Example"}
                """))
        .isEqualTo(
            new VersionInfo("Tool Pro", "1.2.3", "Does it", "Example (Europe) Ltd", "© Example"));
    assertThat(version("{\"author\": {\"name\": \"Example\"}}").company()).isEqualTo("Example");
  }

  @Test
  void missingAndWronglyTypedFieldsAreLeftOut() {
    var bare = new VersionInfo("tool", "", "tool", "", "");
    assertThat(version("{\"version\": 1, \"author\": [], \"description\": null}")).isEqualTo(bare);
    assertThat(PackageBranding.of("tool", null, null, null).version()).isEqualTo(bare);
  }

  private static VersionInfo version(String json) {
    return PackageBranding.of("tool", JsonParser.parseString(json).getAsJsonObject(), null, null)
        .version();
  }
}
