package jpkg.internal.format.container;

import jpkg.internal.format.Slot;

/** What the writer and the reader of the blob agree on. docs/executable-formats.md explains it. */
public final class SeaFormat {
  public static final Slot SLOT = new Slot("NODE_SEA_BLOB", "NODE_SEA");
  public static final long MAGIC = 0x0143DA20;

  /** No experimental warning, has assets, has execArgv. */
  public static final long FLAGS = 1 | 8 | 16;

  /** The script's name in stack traces. */
  public static final String MAIN_NAME = "jpkg-main.js";

  /** Node collects all garbage when it maps a much larger asset. */
  public static final int PACK_SIZE = 32 << 20;

  public static final String SEAL_KEY = "seal";
  public static final int SEAL_VERSION = 1;
  public static final int SEAL_HASH_SIZE = 32;

  private SeaFormat() {}

  public static String packKey(int index) {
    return "pack" + Integer.toString(10_000 + index).substring(1);
  }
}
