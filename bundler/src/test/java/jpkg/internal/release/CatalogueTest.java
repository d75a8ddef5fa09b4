package jpkg.internal.release;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.fetch.Digests;
import jpkg.internal.fetch.FetchListener;
import jpkg.internal.fetch.FetchSettings;
import jpkg.internal.fetch.Platform;
import jpkg.internal.format.ElfNeeds;
import jpkg.internal.format.TinyBase;
import jpkg.internal.format.container.ReleaseMark;
import jpkg.internal.inspect.SampleExecutable;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Dialect;
import jpkg.internal.model.Options;
import jpkg.internal.model.PackageMetadata;
import jpkg.internal.model.Product;
import jpkg.internal.model.ReleaseFormat;
import jpkg.internal.model.Reporter;
import jpkg.internal.vfs.Content;
import org.apache.commons.compress.archivers.ar.ArArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every format, made from stand-in executables of a few kilobytes. */
class CatalogueTest {
  private static final String HOSTILE = "Says \"hi\" #{exit 3} $(id) @NAME@ 100%\r\nDepends: süß\\";
  private static final Platform LINUX = new Platform(Platform.Os.LINUX, Platform.Arch.X64);
  private static final Platform WINDOWS = new Platform(Platform.Os.WINDOWS, Platform.Arch.X64);

  @TempDir Path scratch;
  private final Reporter reporter =
      new Reporter((step, done, total) -> {}, OutputStream.nullOutputStream());
  private String name = "my-tool";
  private String version = "1.2.3-rc.1+b7";
  private String repository = "acme/tool";
  private String downloadUrl;
  private String baseImage;
  private boolean server;
  private List<String> commands = List.of("tool", "other");
  private List<Platform> platforms =
      List.of(
          LINUX,
          new Platform(Platform.Os.LINUX, Platform.Arch.ARM64),
          new Platform(Platform.Os.ALPINE, Platform.Arch.X64),
          new Platform(Platform.Os.MACOS, Platform.Arch.ARM64),
          WINDOWS);

  @Test
  void listsEveryFileWithItsChecksumAndALaterBuildKnowsEach() throws IOException {
    baseImage = baseImage("amd64", "lib/ld-linux-x86-64.so.2");
    Path out = release(ReleaseFormat.values());

    var formats = new TreeMap<String, Integer>();
    var listed = new ArrayList<>(List.of("release.json"));
    for (JsonElement each : json(out.resolve("release.json")).getAsJsonArray("files")) {
      JsonObject file = each.getAsJsonObject();
      String path = file.get("path").getAsString();
      String format = file.get("format").getAsString();
      String hash = Digests.sha256(out.resolve(path));
      listed.add(path);
      formats.merge(format, 1, Integer::sum);
      assertThat(file.get("sha256").getAsString()).isEqualTo(hash);
      if (!format.equals("checksums")) {
        assertThat(out.resolve("SHA256SUMS")).content().contains(hash + "  " + path + "\n");
        assertThat(ReleaseMark.isReleaseFile(out.resolve(path)))
            .as(path)
            .isNotEqualTo(format.equals("executable"));
      }
    }
    assertThat(ReleaseMark.isReleaseFile(out.resolve("release.json"))).isTrue();
    assertThat(out.toFile().list()).containsExactlyInAnyOrderElementsOf(listed);
    assertThat(formats)
        .hasToString(
            "{checksums=1, deb=2, executable=5, homebrew=1, installer=2, npm=6, oci=1, sbom=5,"
                + " scoop=1, tar.gz=4, tar.xz=4, zip=1}");
    assertThat(reporter.diagnostics()).anyMatch(it -> it.cause().contains("no image for arm64"));
  }

  @Test
  void repeatsInAnotherZoneAndLocale() throws IOException {
    server = true;
    baseImage = baseImage("amd64", "lib/ld-linux-x86-64.so.2");
    platforms = List.of(LINUX, WINDOWS);
    String first = Files.readString(release(ReleaseFormat.values()).resolve("release.json"));
    var zone = TimeZone.getDefault();
    var locale = Locale.getDefault();
    try {
      TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Chatham"));
      Locale.setDefault(Locale.forLanguageTag("tr-u-nu-arab"));
      assertThat(release(ReleaseFormat.values()).resolve("release.json")).hasContent(first);
    } finally {
      TimeZone.setDefault(zone);
      Locale.setDefault(locale);
    }
  }

  @Test
  void archivesHoldEachCommandUnderItsOwnName() throws IOException {
    version = "2.0.0";
    Path out = release(ReleaseFormat.TAR_XZ);

    for (String file : List.of("linux-x64.tar.gz", "linux-x64.tar.xz", "macos-arm64.tar.xz")) {
      try (var in =
          new BufferedInputStream(Files.newInputStream(out.resolve("my-tool-2.0.0-" + file)))) {
        assertThat(entries(new CompressorStreamFactory().createCompressorInputStream(in)))
            .containsOnlyKeys("tool", "other", "LICENSE", "README.md", Shelf.NOTICES)
            .containsEntry("other", "-> tool");
      }
    }
    try (var zip = new ZipFile(out.resolve("my-tool-2.0.0-win-x64.zip").toFile())) {
      assertThat(zip.stream().map(ZipEntry::getName)).startsWith("tool.exe", "other.cmd");
    }
  }

  @Test
  void aZipForLinuxKeepsModesAndLinksAndRepeatsInAnotherZone() throws IOException {
    platforms = List.of(LINUX);
    Path file = release(ReleaseFormat.ZIP).resolve("my-tool-" + version + "-linux-x64.zip");

    assertThat(ReleaseMark.isReleaseFile(file)).isTrue();
    try (var zip =
        org.apache.commons.compress.archivers.zip.ZipFile.builder().setPath(file).get()) {
      assertThat(zip.getEntry("tool").getUnixMode()).isEqualTo(0100755);
      assertThat(zip.getEntry("LICENSE").getUnixMode()).isEqualTo(0100644);
      assertThat(zip.getUnixSymlink(zip.getEntry("other"))).isEqualTo("tool");
    }
    var zone = TimeZone.getDefault();
    try {
      TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Chatham"));
      assertThat(release(ReleaseFormat.ZIP).resolve(file.getFileName()))
          .hasSameBinaryContentAs(file);
    } finally {
      TimeZone.setDefault(zone);
    }
  }

  @Test
  @Tag("platforms")
  void xzFindsEachCpusFilterAndTarOnlyTheFiles() throws Exception {
    version = "2.0.0";
    Path out = release(ReleaseFormat.TAR_XZ);

    for (var filter : Map.of("x64", "--x86", "arm64", "--arm64").entrySet()) {
      String file = out.resolve("my-tool-2.0.0-linux-" + filter.getKey() + ".tar.xz").toString();
      assertThat(run("xz", "--list", "-vv", file)).contains(filter.getValue() + " --lzma2");
      assertThat(run("tar", "-tf", file).lines())
          .containsExactly("tool", "other", "LICENSE", "README.md", Shelf.NOTICES);
    }
  }

  private static String run(String... command) throws Exception {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  @Test
  void usersTextStaysText() throws IOException {
    server = true;
    downloadUrl = "https://example.com/$(id)/it's/";
    Path out =
        release(
            ReleaseFormat.DEB,
            ReleaseFormat.HOMEBREW,
            ReleaseFormat.SCOOP,
            ReleaseFormat.INSTALLER);

    assertThat(json(out.resolve("my-tool.json")).get("description").getAsString())
        .isEqualTo(HOSTILE);
    assertThat(out.resolve("my-tool.rb"))
        .content()
        .contains(
            "class MyTool <", "\\#{exit 3} $(id) @NAME@", "license any_of: [\"MIT\", \"ISC\"]");
    assertThat(out.resolve("install.sh"))
        .content()
        .contains("/\\$(id)/it's/my-tool-1.2.3-rc.1%2Bb7-");
    assertThat(out.resolve("install.ps1")).content().contains("/$(id)/it''s/my-tool");
    var deb = new TreeMap<String, String>();
    try (var ar =
        new ArArchiveInputStream(
            Files.newInputStream(out.resolve("my-tool_" + version + "_amd64.deb")))) {
      for (var member = ar.getNextEntry(); member != null; member = ar.getNextEntry()) {
        if (member.getName().endsWith(".tar.gz")) {
          deb.putAll(entries(new GZIPInputStream(new ByteArrayInputStream(ar.readAllBytes()))));
        }
      }
    }
    assertThat(deb.get("./control"))
        .contains("Version: 1.2.3~rc.1+b7\n", "100%\n Depends: süß\\\n");
    assertThat(deb.get("./usr/lib/systemd/system/my-tool.service"))
        .contains("100%% Depends: süß\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "acme/tool",
        "github:acme/tool#main",
        "git+https://github.com/acme/tool.git",
        "git+ssh://git@github.com/acme/tool.git",
        "git@github.com:acme/tool.git",
        "https://github.com/acme/tool/tree/main/packages/cli"
      })
  void downloadsAreAtTheRepositorysRelease(String spelling) throws IOException {
    repository = spelling;
    version = "2.0.0";
    platforms = List.of(WINDOWS);
    assertThat(release(ReleaseFormat.SCOOP).resolve("my-tool.json"))
        .content()
        .contains(
            "\"https://github.com/acme/tool/releases/download/v2.0.0/my-tool-2.0.0-win-x64.zip\"");
  }

  @Test
  void anImageFollowsItsBasesCLibraryAndCanBeABaseItself() throws IOException {
    baseImage = baseImage("amd64", "lib/ld-musl-x86_64.so.1");
    Path image = release(ReleaseFormat.OCI).resolve("my-tool-" + version + ".oci.tar");
    assertThat(reporter.diagnostics()).noneMatch(it -> it.cause().contains("linux-x64 build"));

    Path layout = scratch.resolve("layout.tar");
    var files = new ArrayList<Packed>();
    entries(Files.newInputStream(image), ISO_8859_1)
        .forEach(
            (path, bytes) -> files.add(Packed.file(path, Content.of(bytes.getBytes(ISO_8859_1)))));
    files.removeIf(file -> file.name().equals("manifest.json") || file.name().endsWith("/"));
    Archiver.tar(files, Files.newOutputStream(layout));
    baseImage = "tar://" + layout;
    Path again = release(ReleaseFormat.OCI).resolve(image.getFileName());

    var read =
        new BaseImage("tar://" + again, FetchSettings.from(Map.of()), FetchListener.SILENT)
            .fetch(Set.of("amd64"), scratch)
            .get("amd64")
            .image();
    assertThat(read.layers()).hasSize(3);
    assertThat(read.config().get("config").toString())
        .contains("\"Env\":[\"A=b\",\"HOME=/home/nonroot\"]", "\"User\":\"65532:65532\"")
        .doesNotContain("Cmd", "/data");
  }

  @Test
  void faultsShowBeforeAnythingIsBuilt() throws IOException {
    assertRefused(DiagnosticId.USAGE, "--base-image", ReleaseFormat.OCI);
    baseImage = "tar://" + Files.writeString(scratch.resolve("text.tar"), "no tar");
    assertRefused(DiagnosticId.BAD_BASE_IMAGE, "can't be used", ReleaseFormat.OCI);
    baseImage = "tar://absent.tar";
    assertRefused(DiagnosticId.BAD_BASE_IMAGE, "no such file", ReleaseFormat.OCI);
    baseImage = baseImage("s390x", "bin/sh");
    assertRefused(DiagnosticId.BAD_BASE_IMAGE, "amd64 or arm64", ReleaseFormat.OCI);
    repository = "https://gitlab.com/acme/tool";
    assertRefused(DiagnosticId.MISSING_FIELD, "no GitHub", ReleaseFormat.INSTALLER);
    downloadUrl = "example.com/files";
    assertRefused(DiagnosticId.USAGE, "--download-url", ReleaseFormat.INSTALLER);
    downloadUrl = "https://example.com/files";
    name = "7zip";
    assertRefused(DiagnosticId.BAD_NAME, "7zip", ReleaseFormat.HOMEBREW);
    platforms = List.of(LINUX, WINDOWS, LINUX);
    assertRefused(DiagnosticId.USAGE, "two targets are for linux-x64");
    platforms = List.of(WINDOWS);
    assertRefused(DiagnosticId.USAGE, "deb", ReleaseFormat.DEB);
    version = "1.0";
    assertRefused(DiagnosticId.BAD_VERSION, "1.0", ReleaseFormat.NPM);
    commands = List.of("a; b");
    assertRefused(DiagnosticId.BAD_NAME, "a; b");
    version = "../1";
    assertRefused(DiagnosticId.BAD_VERSION, "../1");
    version = null;
    assertRefused(DiagnosticId.MISSING_FIELD, "no version");
  }

  @Test
  @Tag("platforms")
  void dpkgReadsLongNamesAndFindsSumsAndASize() throws Exception {
    name = "n".repeat(100);
    platforms = List.of(LINUX);
    String deb = release(ReleaseFormat.DEB).resolve(name + "_" + version + "_amd64.deb").toString();

    assertThat(run("dpkg-deb", "--contents", deb))
        .contains("root/root", " ./usr/share/doc/" + name + "/\n", "./usr/bin/other -> tool");
    assertThat(run("dpkg-deb", "--field", deb, "Installed-Size")).matches("[1-9]\\d*\n");
    assertThat(run("dpkg-deb", "--info", deb, "md5sums"))
        .contains("1cb251ec0d568de6a929b520c4aed8d1  usr/share/doc/" + name + "/README.md\n");
  }

  @Test
  void aDebDependsOnWhatIsLinked() {
    var relations =
        DebRelations.of(
            new ElfNeeds(
                new TreeSet<>(
                    List.of(
                        "libc.so.6",
                        "libm.so.6",
                        "libstdc++.so.6",
                        "libgcc_s.so.1",
                        "libatomic.so.1",
                        "libsecret-1.so.0",
                        "libX11.so.6",
                        "libz.so.1")),
                new TreeSet<>(
                    List.of(
                        "GLIBC_2.3.4",
                        "GLIBC_2.28",
                        "GLIBC_2.4",
                        "GLIBCXX_3.4.21",
                        "CXXABI_1.3.13"))));

    assertThat(relations.depends())
        .containsExactly(
            "libatomic1", "libc6 (>= 2.28)", "libgcc-s1", "libstdc++6 (>= 11)", "zlib1g");
    assertThat(relations.recommends()).containsExactly("libsecret-1-0", "libx11-6");
  }

  private void assertRefused(DiagnosticId id, String cause, ReleaseFormat... formats) {
    assertThatThrownBy(() -> catalogue(formats))
        .isInstanceOfSatisfying(
            Failure.class,
            failure -> {
              assertThat(failure.diagnostics().get(0).id()).isEqualTo(id);
              assertThat(failure.diagnostics().get(0).cause()).contains(cause);
            });
  }

  private Catalogue catalogue(ReleaseFormat... formats) throws IOException {
    Path project = Files.createTempDirectory(scratch, "project");
    for (String file : List.of("LICENSE", "README.md", "license-checker.js")) {
      Files.writeString(project.resolve(file), "text");
    }
    var metadata =
        new PackageMetadata(HOSTILE, "(MIT OR ISC)", null, "Acme <a@example.com>", repository);
    return new Catalogue(
        new Product(name, "@acme/" + name, version, metadata, commands, project),
        platforms,
        BuildRequest.of(project, project, Dialect.JPKG, Map.of())
            .with(Options.FORMATS, List.of(formats))
            .withWords(Options.DOWNLOAD_URL, Stream.ofNullable(downloadUrl).toList(), project)
            .withWords(Options.BASE_IMAGE, Stream.ofNullable(baseImage).toList(), project),
        scratch,
        reporter);
  }

  private Path release(ReleaseFormat... formats) throws IOException {
    Catalogue catalogue = catalogue(formats);
    var shelf = new Shelf(scratch, server);
    for (Platform platform : platforms) {
      Path folder = Files.createTempDirectory(scratch, "build");
      shelf.stock(platform, new SampleExecutable().write(TinyBase.ELF, folder), reporter);
    }
    Path folder = Files.createTempDirectory(scratch, "out");
    for (Artifact artifact : catalogue.artifacts()) {
      Path file = folder.resolve(artifact.name());
      try (var out = Files.newOutputStream(file)) {
        artifact.maker().write(shelf, out);
      }
      shelf.putSha256(artifact.name(), Digests.of(file, "SHA-256"));
    }
    return folder;
  }

  /** An image of one file, as {@code docker save} wrote them before it took to OCI's layout. */
  private String baseImage(String architecture, String file) throws IOException {
    Path layer = scratch.resolve("layer.tar");
    Archiver.tar(List.of(Packed.text(file, "")), Files.newOutputStream(layer));
    String config =
        """
        {"architecture": "%s", "os": "linux", "config": {"Env": ["A=b"], "Cmd": ["sh"]},
         "rootfs": {"type": "layers", "diff_ids": ["sha256:%s"]}}
        """;
    Path image = scratch.resolve("base.tar");
    Archiver.tar(
        List.of(
            Packed.text("manifest.json", "[{\"Config\": \"c.json\", \"Layers\": [\"layer.tar\"]}]"),
            Packed.text("c.json", config.formatted(architecture, Digests.sha256(layer))),
            Packed.file("layer.tar", Content.of(layer))),
        Files.newOutputStream(image));
    return "tar://" + image;
  }

  private static Map<String, String> entries(InputStream in) throws IOException {
    return entries(in, UTF_8);
  }

  private static Map<String, String> entries(InputStream in, Charset charset) throws IOException {
    var entries = new TreeMap<String, String>();
    try (var tar = new TarArchiveInputStream(in)) {
      for (var entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        String text = new String(tar.readAllBytes(), charset);
        entries.put(entry.getName(), entry.isSymbolicLink() ? "-> " + entry.getLinkName() : text);
      }
    }
    return entries;
  }

  private static JsonObject json(Path file) throws IOException {
    return JsonParser.parseString(Files.readString(file)).getAsJsonObject();
  }
}
