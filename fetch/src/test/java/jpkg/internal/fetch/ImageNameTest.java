package jpkg.internal.fetch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImageNameTest {
  @ParameterizedTest
  @CsvSource({
    "debian, registry-1.docker.io/library/debian:latest",
    "debian:12.1-slim, registry-1.docker.io/library/debian:12.1-slim",
    "docker.io/debian:12, registry-1.docker.io/library/debian:12",
    "acme/base:1.2, registry-1.docker.io/acme/base:1.2",
    "localhost/base, localhost/base:latest",
    "office:5000/a/b/c:1, office:5000/a/b/c:1",
    "[::1]:5000/base, [::1]:5000/base:latest"
  })
  void readsANameAsDockerDoes(String given, String full) {
    assertThat(ImageName.parse(given).orElseThrow()).hasToString(full);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "Debian", "a b", "a.io/../b", "https://a.io/b", "a@sha256:12"})
  void refuses(String given) {
    assertThat(ImageName.parse(given)).isEmpty();
  }

  @Test
  void dockerHubsLoginServesItAlone(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("config.json"),
        "{\"auths\": {\"https://index.docker.io/v1/\": {\"auth\": \"YTpi\"}}}");
    var settings = FetchSettings.from(Map.of("DOCKER_CONFIG", folder.toString()));

    assertThat(DockerLogin.find(ImageName.DOCKER_HUB, settings).basic()).isEqualTo("Basic YTpi");
    assertThat(DockerLogin.find("docker.io.example", settings).isPresent()).isFalse();
  }
}
