package jpkg.internal.vfs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import jpkg.internal.fetch.FetchListener;
import jpkg.internal.fetch.FetchSettings;
import jpkg.internal.fetch.NodeReleases;
import jpkg.internal.fetch.Platform;
import jpkg.internal.fetch.RuntimeSource;
import jpkg.internal.fetch.Runtimes;
import jpkg.internal.fetch.Target;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The writer against the reader that runs inside executables, on seeded trees. */
class JavaScriptReaderTest {
  private static final List<String> FILES = new ArrayList<>();
  private static final List<String> EXPECTED = new ArrayList<>();

  @TempDir static Path folder;

  @BeforeAll
  static void writeBackpacks() throws IOException {
    for (int seed = 0; seed < 150; ) {
      for (Compression compression : Compression.values()) {
        var model = new RandomTree(seed++, 80);
        add(model, model.toFileTree(), compression);
      }
    }

    // Files on disk bring in the dictionary, and large ones the frames.
    var model = new RandomTree(0, 0);
    var tree = new FileTree();
    for (int i = 0; i < 200; i++) {
      byte[] bytes =
          ("exports.n" + i + " = 'some text';\n").repeat(i == 0 ? 50_000 : 20).getBytes(UTF_8);
      model.items.put(
          i + ".js", new RandomTree.Item(BackpackEntry.Kind.FILE, bytes, false, null, ""));
      tree.file(i + ".js", Content.of(Files.write(folder.resolve(i + ".js"), bytes)), false);
    }
    for (int size : new int[] {Format.FRAME_SIZE, Format.FRAME_SIZE + 1, 3 * Format.FRAME_SIZE}) {
      byte[] bytes = Packs.counting(size);
      model.items.put(
          size + ".txt", new RandomTree.Item(BackpackEntry.Kind.FILE, bytes, false, null, ""));
      tree.file(size + ".txt", Content.of(bytes), false);
    }
    add(model, tree, Compression.GZIP);
    assertThat(Format.view(add(model, tree, Compression.ZSTD)).getInt(24))
        .isNotEqualTo(Format.NONE);
  }

  @ParameterizedTest
  @ValueSource(ints = {22, 24, 26})
  void seesWhatWasWritten(int major) throws IOException {
    var settings = FetchSettings.from(System.getenv()).withSource(RuntimeSource.NPM);
    var target = new Target(NodeReleases.pinned(major), Platform.host());
    var command = new ProcessBuilder().redirectErrorStream(true);
    command
        .command()
        .add(new Runtimes(settings, FetchListener.SILENT).resolve(target).binary().toString());
    command
        .command()
        .addAll(
            List.of("--expose-internals", "--no-warnings", "src/test/resources/list-backpacks.js"));
    command.command().add(Path.of("../bootstrap/test/js/load.js").toAbsolutePath().toString());
    command.command().addAll(FILES);

    String printed = new String(command.start().getInputStream().readAllBytes(), UTF_8);
    assertThat(printed.lines().sorted().toList()).isEqualTo(EXPECTED.stream().sorted().toList());
  }

  private static byte[] add(RandomTree model, FileTree tree, Compression compression)
      throws IOException {
    int number = FILES.size();
    byte[] bytes = Packs.write(tree, compression);
    FILES.add(Files.write(folder.resolve(number + ".pack"), bytes).toString());
    EXPECTED.add(number + " " + Packs.open(bytes).digest());
    model.items.forEach(
        (path, item) -> EXPECTED.add(hex((number + "/" + path).getBytes(UTF_8)) + describe(item)));
    return bytes;
  }

  private static String describe(RandomTree.Item item) {
    byte[] bytes = item.bytes();
    return switch (item.kind()) {
      case FOLDER -> " 40755";
      case LINK -> " 120777 " + hex(item.target().getBytes(UTF_8));
      case FILE ->
          String.join(
              " ",
              item.executable() ? " 100755" : " 100644",
              hex(bytes),
              hex(Arrays.copyOfRange(bytes, bytes.length / 2, bytes.length)),
              item.attachment() == null ? "-" : hex(item.attachment()));
    };
  }

  private static String hex(byte[] bytes) {
    return HexFormat.of().formatHex(bytes);
  }
}
