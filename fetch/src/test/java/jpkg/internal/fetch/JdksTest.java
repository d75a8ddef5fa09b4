package jpkg.internal.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jpkg.internal.fetch.Fixtures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jpkg.internal.fetch.Platform.Arch;
import jpkg.internal.fetch.Platform.Os;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JdksTest {
  private static final Platform WINDOWS = new Platform(Os.WINDOWS, Arch.ARM64);
  private static final Platform MAC = new Platform(Os.MACOS, Arch.X64);
  private static final String API_17 = "/v3/assets/version/[17.0.15,17.0.16)";

  @TempDir Path folder;
  private LoopbackServer mirror;
  private Map<String, String> environment;

  @BeforeEach
  void start() throws IOException {
    mirror = new LoopbackServer();
    environment =
        new HashMap<>(
            Map.of(
                "JPKG_CACHE", folder.resolve("cache").toString(), "JPKG_JDK_MIRROR", mirror.url()));
  }

  @AfterEach
  void stop() {
    mirror.close();
  }

  @Test
  void theHostsJdkServesTheHostAndSetsTheVersion() throws IOException {
    Path running = hostJdk("17.0.15");
    Jdks jdks = jdks(running);
    assertThat(jdks.resolve(Platform.host()).home()).isEqualTo(running);
    assertThat(jdks.version(WINDOWS)).isEqualTo("17.0.15");
    environment.put("JAVA_HOME", hostJdk("21.0.1").toString());
    assertThat(jdks(running).version(WINDOWS)).isEqualTo("21.0.1");
    assertThat(jdks(running, hostJdk("25").resolve("bin/jlink")).linker().version())
        .isEqualTo("25");
    assertThat(mirror.requests).isEmpty();
  }

  @Test
  void aMereRuntimeLooksOnPathAndThenDownloads() throws IOException {
    serve(
        "/v3/assets/version/[25.0.3,25.0.4)",
        Fixtures.tarGz("jdk/release", hostRelease(Jdks.PINNED), "jdk/bin/jlink", "#!"));
    assertThat(jdks(folder).linker().canLink()).isTrue();
    environment.put("PATH", hostJdk("17.0.15").resolve("bin").toString());
    assertThat(jdks(folder).linker().version()).isEqualTo("17.0.15");
  }

  @Test
  void otherTargetsAreDownloadedOnce() throws IOException {
    serve(API_17, windowsZip("17.0.15"));
    Path host = hostJdk("17.0.15");
    assertThat(jdks(host).resolve(WINDOWS).jmods()).isPresent();
    assertThat(mirror.requests.get(0)).contains("os=windows&architecture=aarch64&image_type=jdk");
    assertThat(jdks(host).resolve(WINDOWS).platform()).isEqualTo(WINDOWS);
    assertThat(mirror.requests).hasSize(2);
  }

  @Test
  void aMacJdkIsABundle() throws IOException {
    serve(
        API_17,
        Fixtures.tarGz(
            "jdk/Contents/Home/release",
            release("17.0.15", "Darwin", "x86_64"),
            "jdk/Contents/Home/jmods/java.base.jmod",
            "base"));
    assertThat(jdks(hostJdk("17.0.15")).resolve(MAC).home()).endsWith(Path.of("Contents/Home"));
  }

  @Test
  void laterReleasesHaveTheirJmodsApart() throws IOException {
    serve(
        "/v3/assets/version/[25.0.0,25.0.1)", Fixtures.zip("jdk-25-jmods/java.base.jmod", "base"));
    assertThat(jdks(hostJdk("25")).resolve(WINDOWS).jmods()).isPresent();
    assertThat(mirror.requests.get(0)).contains("image_type=jmods");
  }

  @Test
  void fromJava26TemurinsModulesAreLinkedByTemurin() throws IOException {
    String temurin = "IMPLEMENTOR=\"Eclipse Adoptium\"\n" + hostRelease("26");
    serve(
        "/v3/assets/version/[26.0.0,26.0.1)",
        Fixtures.tarGz("jdk/release", temurin, "jdk/bin/jlink", "#!"));
    Path other = hostJdk("26");
    assertThat(jdks(other).linkerFor(Platform.host()).home()).isEqualTo(other);
    assertThat(jdks(hostJdk("25")).linkerFor(WINDOWS).isTemurin()).isFalse();
    assertThat(mirror.requests).isEmpty();
    assertThat(jdks(other).linkerFor(WINDOWS).isTemurin()).isTrue();
    Files.writeString(other.resolve("release"), temurin);
    assertThat(jdks(other).linkerFor(WINDOWS).home()).isEqualTo(other);
  }

  @Test
  void badDownloadsAreRefused() throws IOException {
    Jdks jdks = jdks(hostJdk("17.0.15"));
    assertThat(assertFails("download-not-found", () -> jdks.resolve(WINDOWS)).error().fix())
        .contains("--runtime");
    for (String answer :
        List.of(
            "[]",
            "<html>",
            "[{\"binaries\": [{\"package\": {\"link\": \"/a\", \"checksum\": null}}]}]")) {
      mirror.route(API_17, LoopbackServer.body(answer.getBytes(UTF_8)));
      assertFails("runtime-not-found", () -> jdks.resolve(WINDOWS));
    }
    serve(API_17, windowsZip("17.0.9"));
    assertFails("wrong-runtime", () -> jdks.resolve(WINDOWS));
    mirror.route("/archive", LoopbackServer.body(windowsZip("17.0.15")));
    assertFails("checksum-mismatch", () -> jdks.resolve(WINDOWS));
  }

  @Test
  void aSuppliedJdkMayBeAnArchiveButMustMatch() throws IOException {
    Path archive = Files.write(folder.resolve("windows.zip"), windowsZip("17.0.9"));
    assertThat(jdks(hostJdk("17.0.15"), archive).resolve(WINDOWS).version()).isEqualTo("17.0.9");
    assertFails("unusable-jdk", () -> jdks(hostJdk("21"), archive));
    assertFails("unusable-jdk", () -> jdks(folder, hostJdk("11.0.2")));
    Path jre = hostJdk("17.0.1");
    Files.delete(jre.resolve("jmods/java.base.jmod"));
    assertThat(assertFails("unusable-jdk", () -> jdks(folder, jre))).hasMessageContaining("jmods");
    assertThat(mirror.requests).isEmpty();
  }

  private Jdks jdks(Path running, Path... supplied) throws IOException {
    return new Jdks(
        FetchSettings.from(environment), FetchListener.SILENT, List.of(supplied), running);
  }

  private void serve(String path, byte[] archive) throws IOException {
    String answer =
        "[{\"binaries\": [{\"package\": {\"link\": \"%s/archive\", \"checksum\": \"%s\"}}]}]"
            .formatted(
                mirror.url(), Digests.sha256(Files.write(folder.resolve("served"), archive)));
    mirror.route(path, LoopbackServer.body(answer.getBytes(UTF_8)));
    mirror.route("/archive", LoopbackServer.body(archive));
  }

  private static byte[] windowsZip(String version) throws IOException {
    return Fixtures.zip(
        "jdk/release", release(version, "Windows", "aarch64"), "jdk/jmods/java.base.jmod", "base");
  }

  private Path hostJdk(String version) throws IOException {
    Path home = Files.createDirectories(folder.resolve("jdk " + version)).toRealPath();
    Files.writeString(home.resolve("release"), hostRelease(version));
    Files.writeString(Files.createDirectories(home.resolve("jmods")).resolve("java.base.jmod"), "");
    Path jlink =
        Files.writeString(Files.createDirectories(home.resolve("bin")).resolve("jlink"), "");
    assertThat(jlink.toFile().setExecutable(true)).isTrue();
    return home;
  }

  private static String hostRelease(String version) {
    return release(version, Host.isMac() ? "Darwin" : "Linux", System.getProperty("os.arch"));
  }

  private static String release(String version, String os, String arch) {
    return "JAVA_VERSION=\"%s\"\r\nOS_NAME=\"%s\"\r\nOS_ARCH=\"%s\"\r\n"
        .formatted(version, os, arch);
  }
}
