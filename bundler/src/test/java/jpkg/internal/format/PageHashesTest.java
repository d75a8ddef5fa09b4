package jpkg.internal.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import jpkg.internal.fetch.Digests;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PageHashesTest {
  private static final int BASE_SIZE = 3 * Tap.BLOCK_SIZE + 4096;

  @TempDir Path folder;
  private final byte[] file = new byte[4 * Tap.BLOCK_SIZE + 5000];

  @Test
  void hashesAreRightWhateverChangedSinceTheyWereCached() throws IOException {
    assertThat(hashes()).isEqualTo(expected());
    new Random(1).nextBytes(file);
    assertThat(hashes()).isEqualTo(expected());
    assertThat(hashes()).isEqualTo(expected());
    for (int at = 0; at < file.length; at += Tap.BLOCK_SIZE) {
      file[at + 7]++;
      assertThat(hashes()).isEqualTo(expected());
    }
  }

  @Test
  void unchangedBlocksAreNotHashedAgain() throws IOException {
    hashes();
    var cache = new ScanCache(folder);
    var entry = cache.read(PageHashes.CACHE_ENTRY);
    entry[entry.length - 1]++;
    cache.write(PageHashes.CACHE_ENTRY, entry);
    assertThat(hashes()).isNotEqualTo(expected());
  }

  private byte[] hashes() throws IOException {
    var hashes = ByteBuffer.allocate(expected().length);
    var hasher = new PageHashes(hashes, new ScanCache(folder), BASE_SIZE);
    var content = BinaryFile.of(Files.write(folder.resolve("file"), file)).between(0, file.length);
    Tap.copy(content, Channels.newChannel(OutputStream.nullOutputStream()), hasher);
    hasher.save();
    return hashes.array();
  }

  private byte[] expected() {
    var hashes = new StructWriter();
    for (int at = 0; at < file.length; at += 4096) {
      var page = Arrays.copyOfRange(file, at, Math.min(at + 4096, file.length));
      hashes.bytes(Digests.startSha256().digest(page));
    }
    return hashes.toBytes();
  }
}
