package jpkg.internal.vfs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each version of the format, as the jpkg of its day wrote it, still opens. */
class StoredBackpacksTest {
  @ParameterizedTest
  @MethodSource
  void opens(int version) throws IOException {
    for (String codec : new String[] {"gzip", "zstd"}) {
      Path file = Path.of("src/test/resources/version-" + version + "-" + codec + ".bin");
      byte[] bytes = Files.readAllBytes(file);
      assertThat(Format.view(bytes).getInt(8)).isEqualTo(version);
      BackpackReader reader = Packs.open(bytes);
      reader.verify();
      assertThat(reader.read("large.txt")).isEqualTo(Packs.counting(2_500_000));
      assertThat(reader.read("small.txt")).isEqualTo(Packs.counting(5000));
    }
  }

  static IntStream opens() {
    return IntStream.rangeClosed(1, Format.VERSION);
  }
}
