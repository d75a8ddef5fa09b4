package jpkg.internal.vfs;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A seeded tree with awkward names, and contents that repeat, shrink or do not. */
final class RandomTree {
  /** The last two sort one way as UTF-16 and the other as UTF-8. */
  private static final List<String> LETTERS =
      List.of("a", "A", "b", ".js", " ", "-", "\\", "\n", "é", "e\u0301", "語", "\uFB01", "😀");

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Item(
      BackpackEntry.Kind kind,
      byte[] bytes,
      boolean executable,
      byte @Nullable [] attachment,
      String target) {}

  final SortedMap<String, Item> items = new TreeMap<>();
  private final List<byte[]> contents = new ArrayList<>();
  private final Random random;

  RandomTree(long seed, int mostItems) {
    random = new Random(seed);
    var folders = new ArrayList<>(List.of(""));
    for (int i = random.nextInt(mostItems + 1); i > 0; i--) {
      String path = pick(folders) + name();
      Item item =
          switch (random.nextInt(6)) {
            case 0 -> new Item(BackpackEntry.Kind.FOLDER, new byte[0], false, null, "");
            case 1 -> new Item(BackpackEntry.Kind.LINK, new byte[0], false, null, "../" + name());
            case 2 -> new Item(BackpackEntry.Kind.FILE, bytes(), random.nextBoolean(), bytes(), "");
            default -> new Item(BackpackEntry.Kind.FILE, bytes(), random.nextBoolean(), null, "");
          };
      if (items.putIfAbsent(path, item) == null && item.kind() == BackpackEntry.Kind.FOLDER) {
        folders.add(path + "/");
      }
    }
  }

  /** Each call adds the items in another order. */
  FileTree toFileTree() {
    var paths = new ArrayList<>(items.keySet());
    Collections.shuffle(paths, random);
    var tree = new FileTree();
    for (String path : paths) {
      Item item = items.get(path);
      switch (item.kind()) {
        case FOLDER -> tree.folder(path);
        case LINK -> tree.link(path, item.target());
        case FILE ->
            tree.file(
                path,
                Content.of(item.bytes()),
                item.executable(),
                item.attachment() == null ? null : Content.of(item.attachment()));
      }
    }
    return tree;
  }

  private String name() {
    var name = new StringBuilder();
    for (int i = random.nextInt(3); i >= 0; i--) {
      name.append(pick(LETTERS));
    }
    return name.toString();
  }

  private byte[] bytes() {
    byte[] bytes = new byte[random.nextInt(4) == 0 ? 0 : random.nextInt(300)];
    random.nextBytes(bytes);
    switch (random.nextInt(3)) {
      case 0 -> bytes = name().repeat(bytes.length).getBytes(StandardCharsets.UTF_8);
      case 1 -> bytes = contents.isEmpty() ? bytes : pick(contents).clone();
      default -> {}
    }
    contents.add(bytes);
    return bytes;
  }

  private <T> T pick(List<T> from) {
    return from.get(random.nextInt(from.size()));
  }
}
