package jpkg.internal.vfs;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.security.DigestOutputStream;
import java.util.Collections;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Hashes contents and compresses them in one way, each only once. */
final class BlobEncoder {
  /** Opening a file takes as long as hashing this many bytes. */
  private static final int PER_FILE = 16 << 10;

  private final Codec codec;
  private final @Nullable Dictionary dictionary;
  private final Spool spool;
  private final Map<Content, Blob> encoded = Collections.synchronizedMap(new IdentityHashMap<>());

  BlobEncoder(Codec codec, @Nullable Dictionary dictionary, Spool spool) {
    this.codec = codec;
    this.dictionary = dictionary;
    this.spool = spool;
  }

  @Nullable Blob dictionary() {
    return dictionary == null ? null : dictionary.blob();
  }

  /** Encodes, on every core, those that it has not met before. */
  void encodeAll(List<Content> contents) throws IOException {
    try {
      List<Content> fresh = contents.stream().filter(each -> !encoded.containsKey(each)).toList();
      // Starting threads takes longer than a few small files do.
      boolean isLittle =
          fresh.stream().mapToLong(each -> each.size() + PER_FILE).sum() < Format.FRAME_SIZE;
      (isLittle ? fresh.stream() : fresh.parallelStream())
          .forEach(each -> encoded.put(each, encode(each)));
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
    Codec chosen =
        dictionary != null && raw.length <= Dictionary.LARGEST_FILE ? dictionary.codec() : codec;
    byte[] packed = chosen.compress(raw);
    if (chosen.pays(raw.length, packed.length)) {
      return new Blob(spool.keep(packed), raw.length, chosen.number(), Format.hash(packed));
    }
    // Bytes that are held need not be read again for each target.
    Content stored = spool.reserve(raw.length) ? Content.of(raw) : content;
    return new Blob(stored, raw.length, Format.RAW, Format.hash(raw));
  }

  /** Memory does not grow with the content. */
  private Blob encodeStreaming(Content content) throws IOException {
    if (codec.number() != Format.RAW && mayPay(content)) {
      Content packed = FrameWriter.encode(content, codec::compress, spool);
      if (codec.pays(content.size(), packed.size())) {
        return new Blob(packed, content.size(), codec.number(), hash(packed));
      }
    }
    return new Blob(content, content.size(), Format.RAW, hash(content));
  }

  /**
   * A huge video or archive would be compressed, and spooled, for nothing. Its start gives it away.
   */
  private boolean mayPay(Content content) throws IOException {
    if (content.size() <= 16 * Format.FRAME_SIZE || !codec.equals(Codec.QUICK_ZSTD)) {
      return true;
    }
    byte[] start = content.head(4 * Format.FRAME_SIZE);
    return codec.pays(start.length, codec.compress(start).length);
  }

  private static String hash(Content content) throws IOException {
    var sha256 = Format.sha256();
    content.writeTo(
        Channels.newChannel(new DigestOutputStream(OutputStream.nullOutputStream(), sha256)));
    return HexFormat.of().formatHex(sha256.digest());
  }
}
