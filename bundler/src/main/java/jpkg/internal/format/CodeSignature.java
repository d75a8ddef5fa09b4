package jpkg.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jpkg.internal.format.PageHashes.HASH_SIZE;
import static jpkg.internal.format.PageHashes.PAGE_BITS;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import jpkg.internal.fetch.Digests;
import jpkg.internal.vfs.Content;

/**
 * The signature at the end of a Mach-O file. Its directory has a hash of each page and of each
 * claim. An ad-hoc one has no more, and macOS on arm64 runs nothing without at least that.
 */
final class CodeSignature {
  static final int COMMAND = 0x1D;
  static final int DIRECTORY_SLOT = 0;
  static final int CMS_SLOT = 0x10000;
  static final int SHA_256 = 2;
  static final int HARDENED = 0x10000;

  private static final int SIGNATURE = 0xFADE0CC0;
  private static final int DIRECTORY = 0xFADE0C02;
  private static final int CMS = 0xFADE0B01;
  private static final int AD_HOC = 2;
  private static final int MAIN_PROGRAM = 1;
  private static final int BUILD_VERSION = 0x32;

  private final CodeClaims claims;
  private final SortedMap<Integer, byte[]> blobs;
  private final Span text;
  private final long sdkVersion;
  private final long signedSize;
  private final int cmsRoom;

  /**
   * For a file whose first {@code signedSize} bytes are signed.
   *
   * @param cmsRoom the most bytes that a signer will add; 0 makes it ad hoc
   */
  CodeSignature(CodeClaims claims, LoadCommands commands, long signedSize, int cmsRoom)
      throws IOException {
    Struct code = commands.requireSegment("__TEXT");
    List<Struct> versions = commands.ofType(BUILD_VERSION);
    this.claims = claims;
    this.blobs = claims.blobs();
    this.text =
        new Span(code.u64(LoadCommands.SEGMENT_OFFSET), code.u64(LoadCommands.SEGMENT_FILE_SIZE));
    this.sdkVersion = versions.isEmpty() ? 0 : versions.get(0).u32(16);
    this.signedSize = signedSize;
    this.cmsRoom = cmsRoom;
  }

  /** The header states it, and is hashed itself, so it is fixed before anything is signed. */
  int size() {
    int unpadded = table(directory(new byte[0]), new byte[0]).length + hashesSize() + cmsRoom;
    return (int) StructWriter.roundUp(unpadded, 16);
  }

  /** Makes the file's last segment end with this signature. */
  void claimRoom(Struct command, Struct lastSegment) throws FormatException {
    int size = size();
    long lastSize = signedSize + size - lastSegment.u64(LoadCommands.SEGMENT_OFFSET);
    lastSegment.setU64(LoadCommands.SEGMENT_FILE_SIZE, lastSize);
    lastSegment.setU64(
        LoadCommands.SEGMENT_MEMORY_SIZE, StructWriter.roundUp(lastSize, LoadCommands.PAGE_SIZE));
    command.setU32(8, signedSize);
    command.setU32(12, size);
  }

  /**
   * The content with an ad-hoc signature behind it. Its first {@code baseSize} bytes rarely change.
   */
  Executable after(Content signed, ScanCache cache, long baseSize) {
    return new Executable() {
      @Override
      public long size() {
        return signedSize + CodeSignature.this.size();
      }

      @Override
      public void writeTo(FileChannel out) throws IOException {
        var hashes = ByteBuffer.allocate(hashesSize());
        var hasher = new PageHashes(hashes, cache, baseSize);
        Tap.copy(signed, out, hasher);
        hasher.save();
        Content.of(toBytes(directory(hashes.array()), new byte[0])).writeTo(out);
      }
    };
  }

  byte[] toBytes(byte[] directory, byte[] cms) throws FormatException {
    if (cms.length > cmsRoom) {
      throw new FormatException(
          "its certificates and timestamp take more than " + cmsRoom + " bytes");
    }
    return Arrays.copyOf(table(directory, cms), size());
  }

  byte[] directory(byte[] pageHashes) {
    byte[] identifier = terminated(claims.identifier());
    byte[] team = claims.team() == null ? new byte[0] : terminated(claims.team());
    int headerSize = claims.isHardened() ? 96 : 88;
    int hashesStart = headerSize + identifier.length + team.length + blobs.lastKey() * HASH_SIZE;

    var bytes = ByteBuffer.allocate(hashesStart + pageHashes.length);
    bytes.putInt(DIRECTORY).putInt(bytes.capacity());
    bytes.putInt(claims.isHardened() ? 0x20500 : 0x20400);
    bytes.putInt((claims.isHardened() ? HARDENED : 0) | (cmsRoom == 0 ? AD_HOC : 0));
    bytes.putInt(hashesStart).putInt(headerSize);
    bytes.putInt(blobs.lastKey()).putInt(pageHashes.length / HASH_SIZE).putInt((int) signedSize);
    bytes.put(new byte[] {HASH_SIZE, SHA_256, 0, PAGE_BITS}).put(new byte[8]);
    bytes.putInt(team.length == 0 ? 0 : headerSize + identifier.length).put(new byte[12]);
    bytes.putLong(text.offset()).putLong(text.size()).putLong(MAIN_PROGRAM);
    if (claims.isHardened()) {
      bytes.putInt((int) sdkVersion).putInt(0);
    }
    bytes.put(identifier).put(team);
    // The hashes of the claims count backwards from those of the pages.
    blobs.forEach(
        (slot, blob) ->
            bytes.put(hashesStart - slot * HASH_SIZE, Digests.startSha256().digest(blob)));
    return bytes.put(hashesStart, pageHashes).array();
  }

  private byte[] table(byte[] directory, byte[] cms) {
    var all = new TreeMap<>(blobs);
    all.put(DIRECTORY_SLOT, directory);
    all.put(CMS_SLOT, Blobs.of(CMS, cms));
    return Blobs.table(SIGNATURE, all);
  }

  private int hashesSize() {
    return (int) (StructWriter.roundUp(signedSize, 1 << PAGE_BITS) >> PAGE_BITS) * HASH_SIZE;
  }

  private static byte[] terminated(String text) {
    return (text.replace('\0', '_') + '\0').getBytes(UTF_8);
  }
}
