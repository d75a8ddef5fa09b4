package jpkg.internal.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.Platform.Os;
import jpkg.internal.model.Archiving;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.BuildResult;
import jpkg.internal.model.Dialect;
import jpkg.internal.model.Options;
import jpkg.internal.model.Provenance;
import jpkg.internal.model.ProvenanceReader;
import jpkg.internal.model.Reporter;
import jpkg.internal.vfs.BackpackReader;
import jpkg.internal.vfs.ByteSource;
import jpkg.internal.vfs.Compression;
import jpkg.internal.vfs.Content;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PipelineTest {
  private final FakeKind kind = new FakeKind();
  @TempDir Path folder;
  private BuildRequest request;

  @BeforeEach
  void writeApp() throws IOException {
    kind.ship("index.js", Content.of(Files.writeString(folder.resolve("index.js"), "source")));
    request = BuildRequest.of(folder, Path.of("index.js"), Dialect.JPKG, Map.of());
  }

  @Test
  void oneWalkServesEveryTarget() throws IOException {
    BuildResult result = build(request);

    assertThat(kind.walks).hasValue(1);
    assertThat(listing()).containsExactly("app-linux", "app-macos", "app-win.exe", "index.js");
    for (BuildResult.Executable executable : result.executables()) {
      var reader = BackpackReader.open(ByteSource.of(Files.readAllBytes(executable.path())));
      assertThat(reader.read("snapshot/app/index.js")).asString(UTF_8).isEqualTo("source");
      assertThat(ProvenanceReader.read(reader.read(Provenance.PATH)).target())
          .isEqualTo(executable.target());
      assertThat(executable.path()).isExecutable().hasSize(executable.size());
      assertThat(executable.packages())
          .containsExactly(new BuildResult.PackageSize("app", true, 1, 6));
    }
  }

  @Test
  void fetchesWhileItWalksAndProducesInParallel() {
    var fetchers = new CyclicBarrier(4);
    var producers = new CyclicBarrier(3);
    kind.duringWalk = () -> meet(fetchers);
    kind.duringFetch = () -> meet(fetchers);
    kind.producer = target -> (backpack, file) -> meet(producers);

    assertThat(build(request).executables()).hasSize(3);
  }

  @Test
  void aDryRunFetchesAndWritesNothing() throws IOException {
    BuildResult result =
        build(request.with(Options.DRY_RUN, true).with(Options.OUT_PATH, folder.resolve("dist")));

    assertThat(result.executables().get(0).files())
        .map(BuildResult.PackedFile::path)
        .containsExactly("index.js");
    assertThat(kind.fetches).hasValue(0);
    assertThat(listing()).containsExactly("index.js");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          linux                     |       | false | app
          win                       |       | false | app.exe
          win                       | z     | false | z
          win                       | z     | true  | z.exe
          win                       | z.EXE | true  | z.EXE
          linux,win                 | z.exe | true  | z.exe-linux z.exe-win.exe
          lin,osx-x64               |       | false | app-linux app-macos
          linux,macos-arm64         |       | false | app-linux-x64 app-macos-arm64
          linux,linux-arm64         | a/b/z | false | a/b/z-x64 a/b/z-arm64
          node22-linux,latest-linux |       | true  | app-node22 app-latest
          node22-win,linux-arm64    |       | true  | app-node22-win-x64.exe app-node24-linux-arm64
          """)
  void namesAddOnlyThePartsThatDiffer(String targets, String output, boolean pkg, String names) {
    request =
        BuildRequest.of(folder, request.input(), pkg ? Dialect.PKG : Dialect.JPKG, Map.of())
            .with(Options.TARGETS, List.of(targets));
    assertThat(
            build(
                    output == null
                        ? request
                        : request.withWords(Options.OUTPUT, List.of(output), folder))
                .executables())
        .map(executable -> folder.relativize(executable.path()).toString())
        .containsExactly(names.split(" "));
  }

  @ParameterizedTest
  @CsvSource({"index.js, index.js-linux", "../up, .._up", "my.app, my.app"})
  void aDerivedNameStaysInItsFolderAndSparesTheEntry(String name, String expected) {
    kind.name = name;
    assertThat(build(request.with(Options.TARGETS, List.of("linux"))).executables().get(0).path())
        .isEqualTo(folder.resolve(expected));
  }

  @ParameterizedTest
  @CsvSource({
    "index.js, output-is-input",
    "data.txt, output-is-input",
    "here/data.txt, output-is-input",
    "sub, output-is-folder",
    "index.js/app, output-unwritable"
  })
  void refusesAnOutputThatWouldLoseSomething(String output, String id) throws IOException {
    kind.ship("data.txt", Content.of(Files.writeString(folder.resolve("data.txt"), "data")));
    Files.createSymbolicLink(folder.resolve("here"), Path.of("."));
    Files.createDirectory(folder.resolve("sub"));

    assertThat(failure(request.withWords(Options.OUTPUT, List.of(output), folder)).id())
        .hasToString(id);
    assertThat(folder.resolve("index.js")).hasContent("source");
    assertThat(folder.resolve("data.txt")).hasContent("data");
  }

  @Test
  void refusesAPipeAsTheOutput() throws Exception {
    Path pipe = folder.resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    assertThat(failure(request.with(Options.OUTPUT, pipe)).id()).hasToString("output-not-file");
  }

  @Test
  void refusesToWriteOneFileTwice() {
    request = request.with(Options.OUTPUT, folder.resolve("SHA256SUMS"));
    assertThat(failure(request.with(Options.ARCHIVE, Archiving.AUTO)).id())
        .hasToString("output-repeated");
  }

  @Test
  void explainsTheMachinesFailures() {
    kind.producer =
        target ->
            (backpack, file) -> {
              throw new IOException("Input/output error");
            };
    assertThat(failure(request).id()).hasToString("io-error");

    kind.duringWalk =
        () -> {
          throw new OutOfMemoryError();
        };
    assertThat(failure(request).id()).hasToString("out-of-memory");
  }

  @Test
  void anInterruptStopsTheBuild() throws IOException {
    kind.duringWalk = () -> Thread.currentThread().interrupt();
    Finding error = failure(request);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(error.id()).hasToString("interrupted");
    assertThat(listing()).containsExactly("index.js");
  }

  @Test
  void refusesANameThatJavaCouldNotDecode() {
    kind.ship("caf\uFFFD.txt", Content.of(new byte[0]));
    assertThat(failure(request).id()).hasToString("name-not-utf8");
  }

  @Test
  void aFullDiskForOneTargetLeavesEveryEarlierOutput() throws IOException {
    Files.writeString(folder.resolve("app-linux"), "earlier");
    kind.producer =
        target ->
            (backpack, file) -> {
              backpack.writeTo(file);
              if (target.platform().os() == Os.WINDOWS) {
                throw new IOException("No space left on device");
              }
            };

    Finding error = failure(request.with(Options.TARGETS, List.of("linux,win")));
    failure(request.with(Options.OUT_PATH, folder.resolve("new/folder")));

    assertThat(error.id()).hasToString("disk-full");
    assertThat(error.file()).endsWith("app-win.exe");
    assertThat(folder.resolve("app-linux")).hasContent("earlier");
    assertThat(listing()).containsExactly("app-linux", "index.js");
  }

  @Test
  void aRenameThatFailsRestoresTheOutputsBeforeIt() throws IOException {
    Files.writeString(folder.resolve("app-linux"), "earlier");
    kind.producer =
        target -> (backpack, file) -> Files.createDirectories(folder.resolve("app-win.exe/taken"));

    assertThat(failure(request.with(Options.TARGETS, List.of("linux,macos-x64,win"))).file())
        .endsWith("app-win.exe");
    assertThat(folder.resolve("app-linux")).hasContent("earlier");
    assertThat(listing()).containsExactly("app-linux", "app-win.exe", "index.js");
  }

  @Test
  void namesAFileThatChangesOrVanishesAfterTheWalk() throws IOException {
    Files.writeString(folder.resolve("index.js"), "saved again");
    Finding changed = failure(request);
    Files.delete(folder.resolve("index.js"));
    Finding vanished = failure(request);

    assertThat(List.of(changed.id().toString(), vanished.id().toString()))
        .containsExactly("file-changed", "no-such-file");
    assertThat(List.of(changed.file(), vanished.file())).allMatch(f -> f.endsWith("index.js"));
    assertThat(listing()).isEmpty();
  }

  @Test
  void namesTheLargestFileOfAPayloadOverTheLimit() throws IOException {
    try (var sparse = new RandomAccessFile(folder.resolve("big.db").toFile(), "rw")) {
      sparse.setLength(FakeKind.MAX_PAYLOAD);
    }
    kind.ship("big.db", Content.of(folder.resolve("big.db")));
    request = request.with(Options.TARGETS, List.of("linux"));

    assertThat(failure(request))
        .extracting(found -> found.id().toString(), Finding::file)
        .containsExactly("payload-too-large", "big.db");
    assertThat(build(request.with(Options.COMPRESS, Compression.GZIP)).diagnostics()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a:b", "what?/x", "back\\slash", "dot./x", "space ", "tab\t", "INDEX.js"})
  void refusesForWindowsAloneTheNamesThatItCannotHave(String path) {
    kind.ship(path, Content.of(new byte[0]));

    Finding error = failure(request.with(Options.TARGETS, List.of("win")));
    assertThat(path).startsWith(error.file());
    assertThat(error.id())
        .hasToString(path.equals("INDEX.js") ? "name-case-clash" : "name-not-on-target");
    assertThat(build(request.with(Options.TARGETS, List.of("linux"))).diagnostics()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"win, lib/Aux.js, name-reserved", "macos, Index.js, name-case-clash"})
  void warnsOfNamesThatMatterOnlyOnDisk(String target, String path, String id) {
    kind.ship(path, Content.of(new byte[0]));
    kind.ship("auxiliary.js", Content.of(new byte[0]));
    assertThat(build(request.with(Options.TARGETS, List.of(target))).diagnostics())
        .map(found -> found.id().toString())
        .containsExactly(id);
  }

  @Test
  void refusesFlagsThatContradictOrBelongToAnotherKind() {
    assertThat(
            failure(
                    request
                        .with(Options.OUTPUT, folder.resolve("a"))
                        .with(Options.OUT_PATH, folder.resolve("b")))
                .id())
        .hasToString("usage");
    assertThat(failure(request.with(Options.PRUNE, true)).cause()).contains("--prune", "fake");
    assertThat(kind.walks).hasValue(0);
  }

  private BuildResult build(BuildRequest asked) {
    var reporter = new Reporter((step, done, total) -> {}, OutputStream.nullOutputStream());
    return new Pipeline(List.of(kind, new NodeKind())).run(asked, reporter);
  }

  private Finding failure(BuildRequest asked) {
    return catchThrowableOfType(Failure.class, () -> build(asked)).diagnostics().stream()
        .filter(diagnostic -> diagnostic.severity() == Finding.Severity.ERROR)
        .findFirst()
        .orElseThrow();
  }

  private List<String> listing() throws IOException {
    try (var files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  private static void meet(CyclicBarrier others) {
    try {
      others.await(60, TimeUnit.SECONDS);
    } catch (Exception e) {
      throw new AssertionError("the steps did not run at the same time", e);
    }
  }
}
