package jpkg.internal.vfs;

import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.util.IdentityHashMap;
import java.util.function.ToLongFunction;

/** A finished backpack. It can be streamed until its writer is closed. */
public final class Backpack implements Content {
  private final Content bytes;
  private final String digest;
  private final IdentityHashMap<Content, Long> shares;
  private final ToLongFunction<Content> offsets;

  Backpack(
      Content bytes,
      String digest,
      IdentityHashMap<Content, Long> shares,
      ToLongFunction<Content> offsets) {
    this.bytes = bytes;
    this.digest = digest;
    this.shares = shares;
    this.offsets = offsets;
  }

  /** The SHA-256 that stands for the whole backpack, in hexadecimal. */
  public String digest() {
    return digest;
  }

  /** The bytes that this very object added: none if an equal content was stored before it. */
  public long shareOf(Content content) {
    return shares.getOrDefault(content, 0L);
  }

  /** Where the stored bytes of one of its contents start. */
  public long offsetOf(Content content) {
    return offsets.applyAsLong(content);
  }

  @Override
  public long size() {
    return bytes.size();
  }

  @Override
  public void writeTo(WritableByteChannel out) throws IOException {
    bytes.writeTo(out);
  }
}
