package jpkg.internal.producer.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import jpkg.internal.format.BinaryFile;
import jpkg.internal.format.ScanCache;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SeaHookTest {
  private static final String FUSE = "NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2:0";
  private static final String OPTIONS = "Read SEA resource exec argv extension";
  private static final String FORMAT = "Read SEA main code format";

  @TempDir Path folder;

  @Test
  void markersAreFoundAcrossTheEdgeOfAChunk() throws IOException {
    for (int start = (1 << 20) - FUSE.length(); start <= 1 << 20; start += 3) {
      var text = "NODE_SEA_FUSE" + " ".repeat(start - 13) + FUSE + OPTIONS;
      assertThat(hook(text)).isEqualTo(new SeaHook(start + FUSE.length() - 1, false, -1));
    }
  }

  @Test
  void secondLookDoesNotScan() throws IOException {
    hook(FUSE + OPTIONS + " ".repeat(FORMAT.length()));
    assertThat(hook(FUSE + OPTIONS + FORMAT).statesCodeFormat()).isFalse();
    Files.delete(cache());
    assertThat(hook(FUSE + OPTIONS + FORMAT).statesCodeFormat()).isTrue();
  }

  @Test
  void scanOfAnotherBinaryIsNotTrusted() throws IOException {
    hook(FUSE + OPTIONS);
    assertThat(hook(OPTIONS + FUSE).fuseDigit()).isEqualTo((OPTIONS + FUSE).length() - 1);
    assertThat(hook(OPTIONS + FUSE + FORMAT).statesCodeFormat()).isTrue();
  }

  @Test
  void damagedCacheIsReplaced() throws IOException {
    var expected = hook(FUSE + OPTIONS + FORMAT);
    var whole = Files.readAllBytes(cache());
    for (int at = 0; at < whole.length; at++) {
      var changed = whole.clone();
      Arrays.fill(changed, at, Math.min(at + 8, whole.length), (byte) -1);
      for (var damaged : new byte[][] {changed, Arrays.copyOf(whole, at)}) {
        Files.write(cache(), damaged);
        assertThat(hook(FUSE + OPTIONS + FORMAT)).isEqualTo(expected);
        assertThat(cache()).hasBinaryContent(whole);
      }
    }
  }

  @Test
  void cacheThatCannotBeWrittenIsDoneWithout() throws IOException {
    Files.writeString(folder.resolve("work"), "not a folder");
    assertThat(hook(FUSE + OPTIONS)).isEqualTo(new SeaHook(FUSE.length() - 1, false, -1));
  }

  private Path cache() {
    return folder.resolve("work").resolve(SeaHook.CACHE_ENTRY);
  }

  private SeaHook hook(String binary) throws IOException {
    var file = BinaryFile.of(Files.writeString(folder.resolve("node"), binary));
    return SeaHook.of(file, new ScanCache(folder.resolve("work")));
  }
}
