package jpkg.internal.vfs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class BackpackPropertiesTest {
  @Property(seed = "1", tries = 200)
  void readsWhatWasWritten(@ForAll long seed, @ForAll Compression compression) throws IOException {
    var model = new RandomTree(seed, 60);
    FileTree tree = model.toFileTree();
    byte[] bytes = Packs.write(tree, compression);
    BackpackReader reader = Packs.open(bytes);

    reader.verify();
    assertThat((long) bytes.length).isLessThanOrEqualTo(tree.sizeBound());
    assertThat(reader.entries())
        .map(BackpackEntry::path)
        .containsExactlyElementsOf(model.items.keySet());
    for (BackpackEntry entry : reader.entries()) {
      RandomTree.Item item = model.items.get(entry.path());
      assertThat(entry.kind()).isEqualTo(item.kind());
      assertThat(entry.executable()).isEqualTo(item.executable());
      assertThat(entry.linkTarget()).isEqualTo(item.target());
      assertThat(entry.size()).isEqualTo(item.bytes().length);
      assertThat(reader.readAttachment(entry.path()).orElse(null)).isEqualTo(item.attachment());
      if (item.kind() == BackpackEntry.Kind.FILE) {
        assertThat(reader.read(entry.path())).isEqualTo(item.bytes());
      }
    }
  }

  @Property(seed = "2", tries = 60)
  void neitherOrderNorSpoolingChangesTheBytes(@ForAll long seed, @ForAll Compression compression)
      throws IOException {
    var model = new RandomTree(seed, 60);
    try (var spooling = new BackpackWriter(compression, 0)) {
      assertThat(spooling.write(model.toFileTree()).readAll())
          .isEqualTo(Packs.write(model.toFileTree(), compression));
    }
  }

  @Property(seed = "3", tries = 9)
  void everyChangedByteAndEveryCutIsFound(@ForAll long seed, @ForAll Compression compression)
      throws IOException {
    byte[] whole = Packs.write(new RandomTree(seed, 10).toFileTree(), compression);
    for (int at = 0; at < whole.length; at++) {
      byte[] changed = whole.clone();
      changed[at] ^= (byte) (1 << (at % 8));
      byte[] cut = Arrays.copyOf(whole, at);
      assertThatThrownBy(() -> Packs.open(changed).verify())
          .isInstanceOf(DamagedBackpackException.class);
      assertThatThrownBy(() -> Packs.open(cut)).isInstanceOf(DamagedBackpackException.class);
    }
  }

  /** With its digest mended, a wrong index reaches the checks that lie behind the digest. */
  @Property(seed = "4", tries = 3000)
  void aWrongIndexIsRefusedOrReadsConsistently(@ForAll long seed, @ForAll Compression compression)
      throws IOException {
    byte[] bytes = Packs.write(new RandomTree(seed, 12).toFileTree(), compression);
    var view = Format.view(bytes);
    int indexSize = 64 + view.getInt(12) * 16 + view.getInt(16) * 48 + view.getInt(20);
    var random = new Random(seed);
    int[] numbers = {0, 1, 2, 3, -1, Integer.MAX_VALUE, Integer.MIN_VALUE, random.nextInt(200)};
    for (int i = random.nextInt(2); i >= 0; i--) {
      view.putInt(random.nextInt(indexSize / 4) * 4, numbers[random.nextInt(numbers.length)]);
    }
    view.put(Format.DIGEST_OFFSET, Format.digest(bytes, indexSize));

    try {
      BackpackReader reader = Packs.open(bytes);
      for (BackpackEntry entry : reader.entries()) {
        assertThat(entry.path().split("/", -1)).doesNotContain("", ".", "..");
        if (entry.kind() == BackpackEntry.Kind.FILE) {
          assertThat(reader.read(entry.path())).hasSize((int) entry.size());
        }
      }
    } catch (DamagedBackpackException refused) {
      assertThat(refused).message().isNotBlank();
    }
  }
}
