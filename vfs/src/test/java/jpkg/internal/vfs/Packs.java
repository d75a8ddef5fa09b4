package jpkg.internal.vfs;

import java.io.IOException;

/** Shortcuts for tests. */
final class Packs {
  private Packs() {}

  static byte[] write(FileTree tree, Compression compression) throws IOException {
    try (var writer = new BackpackWriter(compression)) {
      return writer.write(tree).readAll();
    }
  }

  static BackpackReader open(byte[] bytes) throws IOException {
    return BackpackReader.open(ByteSource.of(bytes));
  }
}
