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

  /** Text that compresses well, and in which no two frames are alike. */
  static byte[] counting(int size) {
    byte[] bytes = new byte[size];
    for (int i = 0; i < size; i++) {
      bytes[i] = (byte) ('a' + (i / 4099) % 23);
    }
    return bytes;
  }

  static BackpackReader open(byte[] bytes) throws IOException {
    return BackpackReader.open(ByteSource.of(bytes));
  }
}
