package jpkg.internal.producer.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jpkg.internal.format.container.SeaFormat.PACK_SIZE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import jpkg.internal.fetch.Digests;
import jpkg.internal.format.ExecutableFormat;
import jpkg.internal.format.StructWriter;
import jpkg.internal.format.container.SeaFormat;
import jpkg.internal.vfs.Content;

/**
 * The blob that Node reads at start: main script, assets, seal, the backpack's pieces, execArgv.
 */
final class SeaBlob implements Content {
  private static final int OBEYS_NODE_OPTIONS = 1;
  private static final int COMMONJS = 0;

  private final byte[] head;
  private final List<byte[]> packHeaders = new ArrayList<>();
  private final Content backpack;
  private final byte[] tail;

  SeaBlob(SeaApp app, boolean statesCodeFormat) {
    backpack = app.backpack();
    for (long left = backpack.size(); left > 0; left -= PACK_SIZE) {
      var header = text(new StructWriter(), SeaFormat.packKey(packHeaders.size()));
      packHeaders.add(header.u64(Math.min(left, PACK_SIZE)).toBytes());
    }
    var options = new StructWriter().u64(app.execArgv().size());
    for (var option : app.execArgv()) {
      text(options, option);
    }
    tail = options.toBytes();

    var out = new StructWriter().u32(SeaFormat.MAGIC).u32(SeaFormat.FLAGS).u8(OBEYS_NODE_OPTIONS);
    if (statesCodeFormat) {
      out.u8(COMMONJS);
    }
    text(out, SeaFormat.MAIN_NAME);
    text(out, app.main());
    out.u64(app.assets().size() + 1L + packHeaders.size());
    for (var asset : new TreeMap<>(app.assets()).entrySet()) {
      text(out, asset.getKey()).u64(asset.getValue().length).bytes(asset.getValue());
    }
    head = sealed(out, app.backpackDigest());
  }

  /** Appends the seal, whose padding also aligns the pieces of the backpack that follow it. */
  private byte[] sealed(StructWriter out, byte[] backpackDigest) {
    text(out, SeaFormat.SEAL_KEY);
    int size = 1 + SeaFormat.SEAL_HASH_SIZE;
    int padding = Math.floorMod(-(out.size() + size), ExecutableFormat.PAYLOAD_ALIGNMENT);
    out.u64(size + padding).u8(SeaFormat.SEAL_VERSION).bytes(new byte[padding]);
    var hash = Digests.startSha256();
    hash.update(out.toBytes());
    for (var header : packHeaders) {
      hash.update(header);
    }
    hash.update(tail);
    return out.bytes(hash.digest(backpackDigest)).toBytes();
  }

  private static StructWriter text(StructWriter out, String text) {
    var bytes = text.getBytes(UTF_8);
    return out.u64(bytes.length).bytes(bytes);
  }

  @Override
  public long size() {
    long size = head.length + backpack.size() + tail.length;
    for (var header : packHeaders) {
      size += header.length;
    }
    return size;
  }

  @Override
  public void writeTo(WritableByteChannel out) throws IOException {
    Content.of(head).writeTo(out);
    if (packHeaders.size() == 1) {
      Content.of(packHeaders.get(0)).writeTo(out);
      backpack.writeTo(out);
    } else {
      backpack.writeTo(new Splitter(out));
    }
    Content.of(tail).writeTo(out);
  }

  /** Puts each piece's header in front of it as the backpack streams by. */
  private final class Splitter implements WritableByteChannel {
    private final WritableByteChannel out;
    private long position;
    private int headersWritten;

    Splitter(WritableByteChannel out) {
      this.out = out;
    }

    @Override
    public int write(ByteBuffer bytes) throws IOException {
      int count = bytes.remaining();
      while (bytes.hasRemaining()) {
        if (position == (long) headersWritten * PACK_SIZE) {
          Content.of(packHeaders.get(headersWritten++)).writeTo(out);
        }
        int room = (int) ((long) headersWritten * PACK_SIZE - position);
        int written = out.write(bytes.slice(bytes.position(), Math.min(room, bytes.remaining())));
        bytes.position(bytes.position() + written);
        position += written;
      }
      return count;
    }

    @Override
    public boolean isOpen() {
      return out.isOpen();
    }

    @Override
    public void close() {}
  }
}
