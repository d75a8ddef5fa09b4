package jpkg.internal.vfs;

import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDictCompress;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * One way to store contents.
 *
 * @param number its name in the format
 * @param level zstd's
 * @param leastGain the part of a content that it must save, as in 32 for a 32nd
 */
record Codec(int number, int level, int leastGain, @Nullable ZstdDictCompress dictionary) {
  static final Codec RAW = new Codec(Format.RAW, 0, 1, null);
  static final Codec GZIP = new Codec(Format.GZIP, 0, 32, null);
  static final Codec ZSTD = new Codec(Format.ZSTD, 9, 32, null);

  /**
   * Nobody has asked for it, so it must cost a build next to nothing, and a read must be worth it.
   */
  static final Codec QUICK_ZSTD = new Codec(Format.ZSTD, 3, 8, null);

  Codec with(byte[] trained) {
    return new Codec(
        Format.ZSTD_WITH_DICTIONARY, level, leastGain, new ZstdDictCompress(trained, level));
  }

  /** A raw file is read without a copy, which is worth more than a small saving. */
  boolean pays(long rawSize, long packedSize) {
    return packedSize < rawSize - rawSize / leastGain;
  }

  /** One whole gzip member or zstd frame, with its checksum. */
  byte[] compress(byte[] raw) throws IOException {
    return switch (number) {
      case Format.RAW -> raw;
      case Format.GZIP -> gzip(raw);
      default -> zstd(raw);
    };
  }

  private byte[] zstd(byte[] raw) {
    try (var context = new ZstdCompressCtx()) {
      context.setLevel(level).setChecksum(true);
      return (dictionary == null ? context : context.loadDict(dictionary)).compress(raw);
    }
  }

  private static byte[] gzip(byte[] raw) throws IOException {
    var packed = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(packed)) {
      out.write(raw);
    }
    return packed.toByteArray();
  }
}
