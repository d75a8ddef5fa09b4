package jpkg.internal.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jpkg.internal.release.ImageJson.list;
import static jpkg.internal.release.ImageJson.part;
import static jpkg.internal.release.ImageJson.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.github.luben.zstd.Zstd;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.FetchListener;
import jpkg.internal.fetch.FetchSettings;
import jpkg.internal.fetch.Platform;
import jpkg.internal.format.TinyBase;
import jpkg.internal.inspect.SampleExecutable;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Dialect;
import jpkg.internal.model.Options;
import jpkg.internal.model.PackageMetadata;
import jpkg.internal.model.Product;
import jpkg.internal.model.ReleaseFormat;
import jpkg.internal.model.Reporter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Images for two CPUs, on bases from registries on loopback. */
class ImageTest {
  private static final String OCI = "application/vnd.oci.image.";
  private static final String LOGIN = base64("me:secret".getBytes(UTF_8));
  private static final String ROOT = "root:x:0:0::/root:/bin/sh\n";
  private static final String NONROOT = "nonroot:x:65532:65532::/home/nonroot:/sbin/nologin\n";
  private static final List<Platform> PLATFORMS =
      Stream.of(Platform.Arch.values()).map(cpu -> new Platform(Platform.Os.LINUX, cpu)).toList();

  @TempDir static Path shared;
  private static SSLContext tls;
  private static String pem;

  @TempDir Path scratch;
  private final Reporter reporter =
      new Reporter((step, done, total) -> {}, OutputStream.nullOutputStream());
  private final Map<String, String> environment = new HashMap<>();
  private MockRegistry registry;
  private BuildRequest request;
  private String base;
  private boolean zstd = true;

  @BeforeAll
  static void makeCertificate() throws Exception {
    Path keys = shared.resolve("keys");
    char[] password = "password".toCharArray();
    run(
        List.of(System.getProperty("java.home") + "/bin/keytool", "-keystore", keys.toString()),
        "-genkeypair -keyalg EC -dname CN=office -ext san=ip:127.0.0.1 -storepass password"
            .split(" "));
    var store = KeyStore.getInstance(keys.toFile(), password);
    var managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    managers.init(store, password);
    tls = SSLContext.getInstance("TLS");
    tls.init(managers.getKeyManagers(), null, null);
    String encoded = base64(store.getCertificate("mykey").getEncoded());
    pem = "-----BEGIN CERTIFICATE-----\n" + encoded + "\n-----END CERTIFICATE-----\n";
  }

  @BeforeEach
  void publishBase() throws IOException {
    environment.put("HOME", scratch.toString());
    environment.put("PATH", scratch.toString());
    environment.put("JPKG_CACHE", scratch.resolve("cache").toString());
    request =
        BuildRequest.of(scratch, scratch, Dialect.JPKG, environment)
            .with(Options.FORMATS, List.of(ReleaseFormat.OCI));
    registry = new MockRegistry();
    base = registry.host() + "/os/base:1";
    publish(List.of(List.of(Packed.text("etc/passwd", ROOT))));
  }

  @AfterEach
  void stopRegistry() {
    registry.close();
  }

  @Test
  @Tag("platforms")
  void skopeoPushesEveryCpuUnderOneTag() throws Exception {
    Path archive = release();
    try (var target = MockRegistry.secure(tls)) {
      String pushed = "docker://" + target.host() + "/app:1";
      skopeo("copy", "--all", "--dest-tls-verify=false", "oci-archive:" + archive, pushed);

      assertThat(list(parse(new String(target.contents.get("1"), UTF_8)), "manifests"))
          .map(entry -> text(part(entry, "platform"), "architecture"))
          .containsExactly("amd64", "arm64");
      for (String cpu : List.of("amd64", "arm64")) {
        var image =
            parse(
                skopeo(
                    "--override-arch", cpu, "inspect", "--no-tags", "--tls-verify=false", pushed));
        assertThat(text(image, "Architecture")).isEqualTo(cpu);
        assertThat(list(image, "Layers")).hasSize(2);
      }
    }
    assertThat(skopeo("inspect", "docker-archive:" + archive + ":app:1.0.0")).contains("amd64");
    assertThat(skopeo("inspect", "docker-archive:" + archive + ":app:1.0.0-arm64"))
        .contains("\"Architecture\": \"arm64\"");
  }

  @ParameterizedTest
  @Tag("platforms")
  @ValueSource(strings = {"oci-archive", "docker-archive"})
  void takesATarThatSkopeoSaved(String layout) throws Exception {
    zstd = false; // skopeo writes none in Docker's layout.
    publish(List.of(List.of(Packed.text("etc/passwd", ROOT))));
    Path saved = scratch.resolve("saved.tar");
    skopeo("--override-arch=amd64", "copy", "oci-archive:" + release(), layout + ":" + saved);
    base = "tar://" + saved;

    ImageFiles files = filesOf(release());
    assertThat(files.image().layers()).hasSize(3);
    assertThat(read(files, "etc/passwd")).isEqualTo(ROOT + NONROOT);
  }

  @Test
  void whatWasPulledServesOfflineByTagAndByDigest() throws IOException {
    request = request.with(Options.OFFLINE, true);
    assertRefused(DiagnosticId.OFFLINE, "the cache doesn't have");
    assertThat(registry.requests).isEmpty();
    request = request.with(Options.OFFLINE, false);
    Path online = release();
    registry.requests.clear();

    request = request.with(Options.OFFLINE, true);
    assertThat(release()).hasSameBinaryContentAs(online);
    base += "@" + MockRegistry.digestOf(registry.contents.get("1"));
    assertThat(release()).hasSameBinaryContentAs(online);
    assertThat(registry.requests).isEmpty();
  }

  @Test
  void aTagIsAskedForAgainButNoLayer() throws IOException {
    release();
    registry.requests.clear();
    release();
    assertThat(registry.requests).noneMatch(line -> line.contains("sha256:"));

    publish(List.of(List.of(Packed.text("newer", ""))));
    assertThat(filesOf(release()).names()).contains("newer");
  }

  @Test
  void everyPartMustHaveItsDigest() throws IOException {
    base += "@" + MockRegistry.digestOf(registry.contents.get("1"));
    int refused = 0;
    for (var part : Map.copyOf(registry.contents).entrySet()) {
      environment.put("JPKG_CACHE", Files.createTempDirectory(scratch, "cache").toString());
      registry.contents.put(part.getKey(), "{}".getBytes(UTF_8));
      try {
        catalogue();
      } catch (Failure failure) {
        assertThat(failure.error().id()).isEqualTo(DiagnosticId.CHECKSUM_MISMATCH);
        refused++;
      }
      registry.contents.put(part.getKey(), part.getValue());
      catalogue();
    }
    assertThat(refused).as("an index, two manifests, two configurations and a layer").isEqualTo(6);
  }

  @ParameterizedTest
  @CsvSource({"false, false", "true, false", "true, true"})
  void logsInAndKeepsTheLoginFromWhereBlobsAre(boolean tokens, boolean refreshToken)
      throws IOException {
    registry.usesTokens = tokens;
    registry.login = refreshToken ? "secret" : "Basic " + LOGIN;
    assertRefused(DiagnosticId.REGISTRY_LOGIN, "it wants a login");
    String field = refreshToken ? "identitytoken" : "auth";
    dockerConfig(Map.of("auths", Map.of(registry.host(), Map.of(field, "secret00"))));
    assertRefused(DiagnosticId.REGISTRY_LOGIN, "it refuses the login from");

    var entry = Map.of(field, refreshToken ? "secret" : LOGIN);
    dockerConfig(Map.of("auths", Map.of("https://" + registry.host() + "/v1/", entry)));
    try (var storage = new MockRegistry()) {
      registry.storage = storage;
      storage.contents.putAll(registry.contents);
      storage.usesTokens = true;
      assertRefused(DiagnosticId.DOWNLOAD_FAILED, "401");
      storage.usesTokens = false;
      release();
      assertThat(storage.requests).isNotEmpty().allMatch(line -> line.endsWith("=secret null"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"credsStore", "credHelpers"})
  void asksACredentialHelper(String key) throws IOException {
    dockerConfig(Map.of(key, key.equals("credsStore") ? "it" : Map.of(registry.host(), "it")));
    registry.usesTokens = true;
    catalogue();
    assertThat(registry.requests)
        .contains("/token?service=mock%2C+inc&scope=repository%3Aos%2Fbase%3Apull null");
    registry.login = "Basic " + LOGIN;
    assertRefused(DiagnosticId.REGISTRY_LOGIN, "docker-credential-it is not on PATH");

    Path helper = scratch.resolve("docker-credential-it");
    Files.writeString(helper, "#!/bin/sh\necho 'a secret {'\n");
    assertThat(helper.toFile().setExecutable(true)).isTrue();
    assertRefused(DiagnosticId.REGISTRY_LOGIN, "docker-credential-it gave none");
    Files.writeString(
        helper,
        """
        #!/bin/sh
        read -r host
        [ "$1 $host" = "get %s" ] && echo '{"Username": "me", "Secret": "secret"}'
        """
            .formatted(registry.host()));
    release();
  }

  @Test
  void trustsACompanysAuthorityOnceItIsNamed() throws Exception {
    try (var secure = MockRegistry.secure(tls)) {
      secure.contents.putAll(registry.contents);
      base = secure.host() + "/base:1";
      assertRefused(DiagnosticId.HOST_UNREACHABLE, "NODE_EXTRA_CA_CERTS");
      environment.put(
          "NODE_EXTRA_CA_CERTS", Files.writeString(scratch.resolve("ca.pem"), pem).toString());
      release();
    }
  }

  @Test
  void goesThroughTheProxy() throws IOException {
    try (var proxy = new MockRegistry()) {
      proxy.contents.putAll(registry.contents);
      environment.put("HTTP_PROXY", "http://" + proxy.host());
      release();
      assertThat(proxy.requests).allMatch(line -> line.startsWith("http://" + registry.host()));
      assertThat(registry.requests).isEmpty();
    }
  }

  @Test
  void saysWhatIsWrongWithAName() {
    base = registry.host() + "/base:2";
    assertRefused(DiagnosticId.BAD_BASE_IMAGE, "404");
    base = "me:secret@" + registry.host() + "/base";
    assertRefused(DiagnosticId.BAD_BASE_IMAGE, "its name is not");
  }

  @Test
  void aDryRunListsTheImageAndPullsNothing() throws IOException {
    request = request.with(Options.DRY_RUN, true);
    assertThat(catalogue().artifacts()).map(Artifact::name).contains("app-1.0.0.oci.tar");
    assertThat(registry.requests).isEmpty();
  }

  @Test
  void aBaseWithoutTheFormatIsNoted() throws IOException {
    request = request.with(Options.FORMATS, List.of());
    catalogue();
    assertThat(reporter.diagnostics())
        .map(Finding::id)
        .containsExactly(DiagnosticId.BASE_IMAGE_UNUSED);
  }

  @Test
  void theUserJoinsThoseOfTheTopLayer() throws IOException {
    String other = "nonroot:x:1000:1000::/:/bin/sh";
    publish(
        List.of(
            List.of(Packed.text("etc/passwd", "gone"), Packed.text("./etc/group", "adm:x:4:\n")),
            List.of(
                Packed.link("etc/passwd", "../lib/users"),
                Packed.text("lib/users", other),
                Packed.text("etc/.wh.passwd", ""))));

    ImageFiles files = filesOf(release());
    assertThat(read(files, "etc/passwd"))
        .isEqualTo(other + "\n" + NONROOT.replaceFirst("nonroot", "nonroot65532"));
    assertThat(read(files, "etc/group")).isEqualTo("adm:x:4:\nnonroot:x:65532:\n");
    assertThat(files.isFolder("home/nonroot")).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"etc/.wh.passwd", "etc/.wh..wh..opq", ".wh.etc", ".wh..wh..opq"})
  void usersThatALayerDeletedStayDeleted(String whiteout) throws IOException {
    publish(
        List.of(List.of(Packed.text("etc/passwd", "gone")), List.of(Packed.text(whiteout, ""))));
    assertThat(read(filesOf(release()), "etc/passwd"))
        .startsWith("root:x:0:")
        .endsWith(NONROOT)
        .doesNotContain("gone");
  }

  @ParameterizedTest
  @CsvSource({"/srv/app, /srv/app", "/nonexistent, /home/nonroot"})
  void aBaseThatHasTheUserKeepsIt(String stated, String home) throws IOException {
    String row = "app:x:65532:65532::%s:/sbin/nologin\n";
    publish(
        List.of(
            List.of(
                Packed.text("etc/passwd", row.formatted(stated)),
                Packed.text("etc/group", "app:x:65532:\n"),
                Packed.folder("srv/app", 65532))));

    ImageFiles files = filesOf(release());
    assertThat(read(files, "etc/passwd")).isEqualTo(row.formatted(home));
    assertThat(read(files, "etc/group")).isEqualTo("app:x:65532:\n");
    assertThat(files.image().config().toString()).contains("\"HOME=" + home + "\"");
  }

  /** With config.data, artifactType and zstd layers, and an attestation before the images. */
  private void publish(List<List<Packed>> layers) throws IOException {
    var descriptors = new ArrayList<Object>();
    var digests = new ArrayList<String>();
    for (List<Packed> layer : layers) {
      var tar = new ByteArrayOutputStream();
      Archiver.tar(layer, tar);
      digests.add(MockRegistry.digestOf(tar.toByteArray()));
      descriptors.add(
          zstd
              ? registry.put(OCI + "layer.v1.tar+zstd", Zstd.compress(tar.toByteArray()))
              : registry.put(OCI + "layer.v1.tar", tar.toByteArray()));
    }
    var manifests = new ArrayList<Object>();
    for (String cpu : List.of("unknown", "arm64", "amd64")) {
      var platform = Map.of("architecture", cpu, "os", cpu.equals("unknown") ? cpu : "linux");
      var fields = Texts.fields("rootfs", Map.of("type", "layers", "diff_ids", digests));
      fields.putAll(platform);
      var config = registry.put(OCI + "config.v1+json", json(fields));
      config.put("data", base64(json(fields)));
      String type = OCI + "manifest.v1+json";
      var manifest =
          Map.of("schemaVersion", 2, "mediaType", type, "config", config, "layers", descriptors);
      var entry = registry.put(type, json(manifest));
      entry.putAll(Map.of("platform", platform, "artifactType", OCI + "config.v1+json"));
      manifests.add(entry);
    }
    String type = OCI + "index.v1+json";
    byte[] index =
        json(
            Map.of(
                "schemaVersion",
                2,
                "mediaType",
                type,
                "artifactType",
                "a/b",
                "manifests",
                manifests));
    registry.put(type, index);
    registry.contents.put("1", index);
  }

  private void dockerConfig(Object config) throws IOException {
    Path folder = Files.createDirectories(scratch.resolve(".docker"));
    Files.write(folder.resolve("config.json"), json(config));
  }

  private void assertRefused(DiagnosticId id, String cause) {
    Finding error = assertThrows(Failure.class, this::catalogue).error();
    assertThat(error.cause()).contains(cause);
    assertThat(error.id()).isEqualTo(id);
    assertThat(error.toString()).doesNotContain("secret");
  }

  private Catalogue catalogue() throws IOException {
    var metadata = new PackageMetadata(null, null, null, null, null);
    return new Catalogue(
        new Product("app", "app", "1.0.0", metadata, List.of("app"), scratch),
        PLATFORMS,
        request.with(Options.BASE_IMAGE, base),
        scratch,
        reporter);
  }

  private Path release() throws IOException {
    var images = catalogue().artifacts().stream().filter(it -> it.format().equals("oci")).toList();
    assertThat(images).map(Artifact::name).containsExactly("app-1.0.0.oci.tar");
    var shelf = new Shelf(scratch, false);
    Path folder = Files.createTempDirectory(scratch, "release");
    Path executable = new SampleExecutable().write(TinyBase.ELF, folder);
    for (Platform platform : PLATFORMS) {
      shelf.stock(platform, executable, reporter);
    }
    Path file = folder.resolve("image.tar");
    images.get(0).maker().write(shelf, Files.newOutputStream(file));
    return file;
  }

  private ImageFiles filesOf(Path archive) throws IOException {
    return new BaseImage("tar://" + archive, FetchSettings.from(environment), FetchListener.SILENT)
        .fetch(Set.of("amd64"), scratch)
        .get("amd64");
  }

  private static String read(ImageFiles files, String path) throws IOException {
    return new String(files.read(path).orElseThrow(), UTF_8);
  }

  private String skopeo(String... args) throws Exception {
    return run(List.of("skopeo", "--tmpdir", scratch.toString()), args);
  }

  private static String run(List<String> program, String... args) throws Exception {
    var builder = new ProcessBuilder(Stream.concat(program.stream(), Stream.of(args)).toList());
    builder.environment().put("REGISTRY_AUTH_FILE", shared.resolve("no-logins").toString());
    Process process = builder.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  private static JsonElement parse(String json) {
    return JsonParser.parseString(json);
  }

  private static byte[] json(Object value) {
    return Texts.json(value).getBytes(UTF_8);
  }

  private static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }
}
