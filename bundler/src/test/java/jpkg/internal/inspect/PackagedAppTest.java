package jpkg.internal.inspect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.format.BinaryFile;
import jpkg.internal.format.ExecutableFormats;
import jpkg.internal.format.Slot;
import jpkg.internal.format.Span;
import jpkg.internal.format.TinyBase;
import jpkg.internal.format.container.Containers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PackagedAppTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void everyChangedByteOfThePayloadIsNoticed(TinyBase base) throws IOException {
    var path = new SampleExecutable().write(base, folder);
    PackagedApp.open(path).close();
    var binary = BinaryFile.of(path);
    var slot = new Slot("NODE_SEA_BLOB", "NODE_SEA");
    var blob = ExecutableFormats.of(binary).orElseThrow().find(binary, slot).orElseThrow();
    var whole = Files.readAllBytes(path);

    try (var file = new RandomAccessFile(path.toFile(), "rw")) {
      for (int at = (int) blob.offset(); at < blob.end(); at++) {
        file.seek(at);
        file.write(whole[at] ^ (1 << (at % 7)));
        assertThat(refusal(path)).as("byte %d", at).isIn("damaged-executable", "not-packaged");
        file.seek(at);
        file.write(whole[at]);
      }
    }
  }

  @Test
  void otherFilesAreRefusedByName() throws IOException {
    assertThat(refusal(folder)).isEqualTo("not-a-file");
    assertThat(refusal(folder.resolve("missing"))).isEqualTo("not-a-file");
    assertThat(refusal(Files.createFile(folder.resolve("empty")))).isEqualTo("not-packaged");
    for (var base : TinyBase.values()) {
      var stock = base.writeTo(folder.resolve("stock"));
      assertThat(refusal(stock)).isEqualTo("not-packaged");
      assertThat(Containers.isPackagedApp(stock)).isFalse();
      assertThat(Containers.isPackagedApp(new SampleExecutable().write(base, folder))).isTrue();
    }
  }

  /** The fixture stands for executables that users already have. Never regenerate it. */
  @Test
  void opensWhatTheFirstReleaseWrote() throws IOException {
    var file = folder.resolve("old");
    try (var fixture = getClass().getResourceAsStream("version-1.bin")) {
      Files.copy(fixture, file);
    }
    try (var app = PackagedApp.open(file)) {
      assertThat(new Overview(app).lines())
          .contains("app      tool 1.0.0", "runtime  node 24.18.1", "options  --expose-gc");
      assertThat(new ReasonChain(app, "names").lines()).hasSize(3);
      assertThat(new Notices(app).lines()).contains("Vendored terms", "Node's terms");
    }
  }

  @Test
  void piecesAreReadAsOne() throws IOException {
    var bytes = new byte[] {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    try (var file = FileChannel.open(Files.write(folder.resolve("file"), bytes))) {
      var joined = new JoinedSpans(file, List.of(new Span(0, 2), new Span(3, 2), new Span(7, 3)));
      var into = ByteBuffer.allocate(3);
      joined.read(3, into);
      assertThat(joined.size()).isEqualTo(7);
      assertThat(into.array()).containsExactly(4, 7, 8);
    }
  }

  private static String refusal(Path file) {
    var failure = catchThrowableOfType(Failure.class, () -> PackagedApp.open(file).close());
    return failure == null ? "accepted" : failure.diagnostics().get(0).id().toString();
  }
}
