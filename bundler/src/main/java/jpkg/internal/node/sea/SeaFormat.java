package jpkg.internal.node.sea;

import jpkg.internal.exe.Slot;

/** What the writer and the reader of the blob agree on. docs/executable-formats.md explains it. */
final class SeaFormat {
  static final Slot SLOT = new Slot("NODE_SEA_BLOB", "NODE_SEA");
  static final long MAGIC = 0x0143DA20;

  /** No experimental warning, has assets, has execArgv. */
  static final long FLAGS = 1 | 8 | 16;

  /** The script's name in stack traces. */
  static final String MAIN_NAME = "jpkg-main.js";

  /** Node collects all garbage when it maps a much larger asset. */
  static final int PACK_SIZE = 32 << 20;

  static final String SEAL_KEY = "seal";
  static final int SEAL_VERSION = 1;
  static final int SEAL_HASH_SIZE = 32;

  private SeaFormat() {}

  static String packKey(int index) {
    return "pack" + Integer.toString(10_000 + index).substring(1);
  }
}
