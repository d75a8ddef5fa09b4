package jpkg.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jpkg.internal.format.PageHashes.HASH_SIZE;
import static jpkg.internal.format.PageHashes.PAGE_BITS;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import jpkg.internal.fetch.Digests;
import jpkg.internal.vfs.Content;

/**
 * A signature with no signer: a hash of each page. macOS on arm64 runs nothing without one. Unlike
 * the rest of a Mach-O file, it is big-endian.
 */
final class AdHocSignature {
  private static final int SHA_256 = 2;
  private static final int AD_HOC = 2;
  private static final int MAIN_PROGRAM = 1;

  private static final int INDEX_SIZE = 12 + 3 * 8;
  private static final int DIRECTORY_HEADER_SIZE = 88;
  private static final int REQUIREMENTS_SIZE = 12;
  private static final int SIGNERS_SIZE = 8;

  /** The requirements, and before them an Info.plist that we don't have. */
  private static final int SPECIAL_HASHES = 2;

  private final byte[] identifier;
  private final Span text;
  private final long signedSize;

  /** For a file whose first {@code signedSize} bytes are signed, with its code in {@code text}. */
  AdHocSignature(String name, Span text, long signedSize) {
    this.identifier = (name.replace('\0', '_') + '\0').getBytes(UTF_8);
    this.text = text;
    this.signedSize = signedSize;
  }

  int size() {
    return (int) StructWriter.roundUp(unpaddedSize(), 16);
  }

  /** The content with this signature behind it. Its first {@code baseSize} bytes rarely change. */
  Executable after(Content signed, ScanCache cache, long baseSize) {
    return new Executable() {
      @Override
      public long size() {
        return signedSize + AdHocSignature.this.size();
      }

      @Override
      public void writeTo(FileChannel out) throws IOException {
        var hashes = ByteBuffer.allocate(pages() * HASH_SIZE);
        var hasher = new PageHashes(hashes, cache, baseSize);
        Tap.copy(signed, out, hasher);
        hasher.save();
        Content.of(toBytes(hashes.array())).writeTo(out);
      }
    };
  }

  private byte[] toBytes(byte[] pageHashes) {
    var requirements = ByteBuffer.allocate(REQUIREMENTS_SIZE);
    requirements.putInt(0xFADE0C01).putInt(REQUIREMENTS_SIZE).putInt(0);

    var bytes = ByteBuffer.allocate(size());
    int requirementsStart = INDEX_SIZE + directorySize();
    bytes.putInt(0xFADE0CC0).putInt(unpaddedSize()).putInt(3);
    bytes.putInt(0).putInt(INDEX_SIZE);
    bytes.putInt(2).putInt(requirementsStart);
    bytes.putInt(0x10000).putInt(requirementsStart + REQUIREMENTS_SIZE);

    bytes.putInt(0xFADE0C02).putInt(directorySize()).putInt(0x20400).putInt(AD_HOC);
    bytes.putInt(hashesStart()).putInt(DIRECTORY_HEADER_SIZE);
    bytes.putInt(SPECIAL_HASHES).putInt(pages()).putInt((int) signedSize);
    bytes.put(new byte[] {HASH_SIZE, SHA_256, 0, PAGE_BITS}).put(new byte[24]);
    bytes.putLong(text.offset()).putLong(text.size()).putLong(MAIN_PROGRAM);
    bytes
        .put(identifier)
        .put(Digests.startSha256().digest(requirements.array()))
        .put(new byte[HASH_SIZE]);
    bytes.put(pageHashes);

    return bytes.put(requirements.array()).putInt(0xFADE0B01).putInt(SIGNERS_SIZE).array();
  }

  private int pages() {
    return (int) (StructWriter.roundUp(signedSize, 1 << PAGE_BITS) >> PAGE_BITS);
  }

  private int hashesStart() {
    return DIRECTORY_HEADER_SIZE + identifier.length + SPECIAL_HASHES * HASH_SIZE;
  }

  private int directorySize() {
    return hashesStart() + pages() * HASH_SIZE;
  }

  private int unpaddedSize() {
    return INDEX_SIZE + directorySize() + REQUIREMENTS_SIZE + SIGNERS_SIZE;
  }
}
