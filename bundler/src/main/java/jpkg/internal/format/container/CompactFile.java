package jpkg.internal.format.container;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.github.luben.zstd.ZstdInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.CRC32;
import jpkg.internal.fetch.Digests;
import jpkg.internal.format.BinaryFile;
import jpkg.internal.format.ExecutableFormats;
import jpkg.internal.format.FormatException;
import jpkg.internal.format.Slot;
import jpkg.internal.format.Span;
import jpkg.internal.format.Struct;
import jpkg.internal.format.StructWriter;

/**
 * A stub whose payload is a header, a plan, and zstd frames. Those hold a plain executable or, for
 * a JVM app, a bare backpack. stub/stub.c reads the same, and docs/executable-formats.md explains
 * it.
 */
public record CompactFile(BinaryFile file, String format, Span payload) {
  public static final Slot SLOT = new Slot("JPKG_COMPACT", "JPKG");

  /** The most that one frame decodes to. */
  public static final int FRAME_SIZE = 16 << 20;

  private static final String MAGIC = "jpkgzstd";
  private static final int VERSION = 1;
  private static final int SIZE_AT = 16;
  private static final int HASH_AT = 24;
  private static final int PLAN_SIZE_AT = 56;
  private static final int HEADER_SIZE = 64;
  private static final int TAG_SIZE = 4;
  private static final int FRAME_START_SIZE = TAG_SIZE + Integer.BYTES;

  /** Reads headers only. */
  public static Optional<CompactFile> in(BinaryFile file) throws IOException {
    var format = ExecutableFormats.of(file).orElse(null);
    return format == null
        ? Optional.empty()
        : format.find(file, SLOT).map(payload -> new CompactFile(file, format.name(), payload));
  }

  /** All that comes before the frames. The size and the hash are of what those decode to. */
  public static byte[] header(StubPlan plan, long size, byte[] sha256) {
    return header(plan.toBytes(), size, sha256);
  }

  private static byte[] header(byte[] plan, long size, byte[] sha256) {
    byte[] rest = new StructWriter().u64(size).bytes(sha256).u64(plan.length).bytes(plan).toBytes();
    var crc = new CRC32();
    crc.update(rest);
    var start = new StructWriter().bytes(MAGIC.getBytes(US_ASCII)).u32(VERSION);
    return start.u32(crc.getValue()).bytes(rest).toBytes();
  }

  /** {@code stored} is zstd's frame of what the filter has made. */
  public static byte[] frame(CallFilter filter, byte[] stored) {
    var start = new StructWriter().bytes(filter.tag.getBytes(US_ASCII)).u32(stored.length);
    return start.bytes(stored).toBytes();
  }

  /** Decodes the frames into a file. Throws {@link FormatException} on damage. */
  public void unpack(Path plain) throws IOException {
    long planSize = file.read(payload.offset(), HEADER_SIZE).u64(PLAN_SIZE_AT);
    Struct stated = file.read(payload.offset(), HEADER_SIZE + planSize);
    long size = stated.u64(SIZE_AT);
    byte[] hash = stated.part(HASH_AT, PLAN_SIZE_AT - HASH_AT).toBytes();
    byte[] plan = stated.part(HEADER_SIZE, planSize).toBytes();
    if (!Arrays.equals(stated.toBytes(), header(plan, size, hash))) {
      throw new FormatException("its header is damaged, or comes from a later jpkg");
    }
    MessageDigest actual = Digests.startSha256();
    try (var out = new DigestOutputStream(Files.newOutputStream(plain), actual)) {
      long left = size;
      for (long at = payload.offset() + stated.size(); at < payload.end() && left >= 0; ) {
        Struct start = file.read(at, FRAME_START_SIZE);
        byte[] stored = file.read(at + FRAME_START_SIZE, start.u32(TAG_SIZE)).toBytes();
        byte[] part = filterOf(start.name(0, TAG_SIZE)).undo(decode(stored));
        out.write(part);
        left -= part.length;
        at += FRAME_START_SIZE + stored.length;
      }
    }
    if (!MessageDigest.isEqual(actual.digest(), hash)) {
      throw new FormatException("what it unpacks to does not match its hash");
    }
  }

  private static CallFilter filterOf(String tag) throws FormatException {
    return Arrays.stream(CallFilter.values())
        .filter(filter -> filter.tag.equals(tag))
        .findFirst()
        .orElseThrow(CompactFile::undecodable);
  }

  private static byte[] decode(byte[] stored) throws FormatException {
    try (var in = new ZstdInputStream(new ByteArrayInputStream(stored))) {
      return in.readNBytes(FRAME_SIZE + 1);
    } catch (IOException e) {
      throw undecodable();
    }
  }

  private static FormatException undecodable() {
    return new FormatException("its compressed part can't be decoded");
  }
}
