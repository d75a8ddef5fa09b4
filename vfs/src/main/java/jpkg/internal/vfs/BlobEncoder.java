package jpkg.internal.vfs;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.security.DigestOutputStream;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Hashes and compresses contents, each only once. */
final class BlobEncoder {

  private final Compression compression;
  private final @Nullable Dictionary dictionary;
  private final Spool spool;
  private final IdentityHashMap<Content, Blob> encoded = new IdentityHashMap<>();

  BlobEncoder(Compression compression, @Nullable Dictionary dictionary, Spool spool) {
    this.dictionary = dictionary;
    this.compression = compression;
    this.spool = spool;
  }

  @Nullable Blob dictionary() {
    return dictionary == null ? null : dictionary.blob();
  }

  /** Encodes, on every core, those that it has not met before. */
  void encodeAll(List<Content> contents) throws IOException {
    List<Content> fresh = contents.stream().filter(each -> !encoded.containsKey(each)).toList();
    try {
      List<Blob> blobs = fresh.parallelStream().map(this::encode).toList();
      for (int i = 0; i < fresh.size(); i++) {
        encoded.put(fresh.get(i), blobs.get(i));
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  Blob blobOf(Content content) {
    return Objects.requireNonNull(encoded.get(content));
  }

  private Blob encode(Content content) {
    try {
      return content.size() <= Format.FRAME_SIZE ? encodeWhole(content) : encodeStreaming(content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Blob encodeWhole(Content content) throws IOException {
    byte[] raw = content.readAll();
    if (dictionary != null && raw.length <= Dictionary.LARGEST_FILE) {
      return smallerOf(content, raw, dictionary.compress(raw), Format.ZSTD_WITH_DICTIONARY);
    }
    return smallerOf(content, raw, compress(raw), codec());
  }

  private byte[] compress(byte[] raw) throws IOException {
    return switch (compression) {
      case NONE -> raw;
      case GZIP -> gzip(raw);
      case ZSTD -> Zstd.compress(raw, Format.ZSTD_LEVEL);
    };
  }

  private Blob smallerOf(Content content, byte[] raw, byte[] packed, int codec) throws IOException {
    if (pays(raw.length, packed.length)) {
      return new Blob(spool.keep(packed), raw.length, codec, Format.hash(packed));
    }
    // Bytes that are held need not be read again for each target.
    Content stored = spool.reserve(raw.length) ? Content.of(raw) : content;
    return new Blob(stored, raw.length, Format.RAW, Format.hash(raw));
  }

  /** Memory does not grow with the content. */
  private Blob encodeStreaming(Content content) throws IOException {
    if (compression != Compression.NONE) {
      Content packed = FrameWriter.encode(content, this::compress, spool);
      if (pays(content.size(), packed.size())) {
        return new Blob(packed, content.size(), codec(), hash(packed));
      }
    }
    return new Blob(content, content.size(), Format.RAW, hash(content));
  }

  /** A raw file is read without a copy, which is worth more than a saving of under 3%. */
  private static boolean pays(long rawSize, long packedSize) {
    return packedSize < rawSize - rawSize / 32;
  }

  private int codec() {
    return compression == Compression.GZIP ? Format.GZIP : Format.ZSTD;
  }

  private static byte[] gzip(byte[] raw) throws IOException {
    var packed = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(packed)) {
      out.write(raw);
    }
    return packed.toByteArray();
  }

  private static String hash(Content content) throws IOException {
    var sha256 = Format.sha256();
    content.writeTo(
        Channels.newChannel(new DigestOutputStream(OutputStream.nullOutputStream(), sha256)));
    return HexFormat.of().formatHex(sha256.digest());
  }
}
