package jpkg.internal.exe;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import jpkg.internal.vfs.Content;

/**
 * A signature with no signer: a hash of each page. macOS on arm64 runs nothing without one. Unlike
 * the rest of a Mach-O file, it is big-endian.
 */
final class AdHocSignature {
  private static final int PAGE_BITS = 12;
  private static final int PAGE_SIZE = 1 << PAGE_BITS;
  private static final int HASH_SIZE = 32;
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

  /** The content with this signature behind it. */
  Executable after(Content signed) {
    return new Executable() {
      @Override
      public long size() {
        return signedSize + AdHocSignature.this.size();
      }

      @Override
      public void writeTo(FileChannel out) throws IOException {
        Content.of(copyAndSign(signed, out)).writeTo(out);
      }
    };
  }

  private byte[] copyAndSign(Content signed, FileChannel out) throws IOException {
    var sha256 = Sha256.start();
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
    bytes.put(identifier).put(sha256.digest(requirements.array())).put(new byte[HASH_SIZE]);
    Tap.copy(
        signed,
        out,
        (block, length) -> {
          for (int at = 0; at < length; at += PAGE_SIZE) {
            sha256.update(block, at, Math.min(PAGE_SIZE, length - at));
            bytes.put(sha256.digest());
          }
        });

    return bytes.put(requirements.array()).putInt(0xFADE0B01).putInt(SIGNERS_SIZE).array();
  }

  private int pages() {
    return (int) ((signedSize + PAGE_SIZE - 1) >> PAGE_BITS);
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
