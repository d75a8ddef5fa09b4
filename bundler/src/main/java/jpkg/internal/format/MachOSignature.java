package jpkg.internal.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static jpkg.internal.format.PageHashes.HASH_SIZE;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jpkg.internal.fetch.Digests;
import jpkg.internal.vfs.Content;
import org.jspecify.annotations.Nullable;

/**
 * The signature that a Mach-O file has, whichever tool made it.
 *
 * @param cms empty if it is ad hoc
 * @param coversFile whether the directory's hashes are those of the file and the claims
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record MachOSignature(
    CodeClaims claims, boolean hardened, byte[] directory, byte[] cms, boolean coversFile) {
  private static final int FIRST_WITH_TEAM = 0x20200;

  /** codesign puts its SHA-256 directory here when an old macOS needs one of SHA-1. */
  private static final int SECOND_DIRECTORY_SLOT = 0x1000;

  /** Throws {@link FormatException} if there is room for one, but none that can be read. */
  public static Optional<MachOSignature> in(BinaryFile file) throws IOException {
    List<Struct> pointers = LoadCommands.read(file).ofType(CodeSignature.COMMAND);
    if (pointers.isEmpty()) {
      return Optional.empty();
    }
    long signedSize = pointers.get(0).u32(8);
    Map<Integer, Struct> blobs = Blobs.inTable(file.read(signedSize, pointers.get(0).u32(12)));
    Struct directory = blobs.get(CodeSignature.DIRECTORY_SLOT);
    if (directory == null) {
      throw new FormatException("its signature has no directory");
    }
    Struct cms = blobs.get(CodeSignature.CMS_SLOT);
    return Optional.of(
        new MachOSignature(
            claims(directory, blobs.get(CodeClaims.ENTITLEMENTS)),
            (directory.u32BigEndian(12) & CodeSignature.HARDENED) != 0,
            directory.toBytes(),
            cms == null ? new byte[0] : cms.from(Blobs.HEADER_SIZE).toBytes(),
            covers(
                    blobs.getOrDefault(SECOND_DIRECTORY_SLOT, directory),
                    blobs,
                    file.between(0, signedSize))
                && signedSize + pointers.get(0).u32(12) == file.size()));
  }

  private static CodeClaims claims(Struct directory, @Nullable Struct entitlements)
      throws FormatException {
    long teamStart = directory.u32BigEndian(8) >= FIRST_WITH_TEAM ? directory.u32BigEndian(48) : 0;
    return new CodeClaims(
        text(directory, directory.u32BigEndian(20)),
        teamStart == 0 ? null : text(directory, teamStart),
        entitlements == null ? List.of() : Entitlements.inXml(entitlements));
  }

  private static String text(Struct directory, long start) throws FormatException {
    return new String(directory.text(start).getBytes(ISO_8859_1), UTF_8);
  }

  private static boolean covers(Struct directory, Map<Integer, Struct> blobs, Content signed)
      throws IOException {
    long hashesStart = directory.u32BigEndian(16);
    int pageBits = directory.u8(39);
    if (directory.u8(37) != CodeSignature.SHA_256 || (pageBits != 12 && pageBits != 14)) {
      throw new FormatException("its signature has hashes of an unknown kind");
    }
    for (int slot = 1; slot <= directory.u32BigEndian(24); slot++) {
      Struct blob = blobs.get(slot);
      byte[] hash =
          blob == null ? new byte[HASH_SIZE] : Digests.startSha256().digest(blob.toBytes());
      if (!Arrays.equals(
          hash, directory.part(hashesStart - (long) slot * HASH_SIZE, HASH_SIZE).toBytes())) {
        return false;
      }
    }
    byte[] stated = directory.part(hashesStart, directory.u32BigEndian(28) * HASH_SIZE).toBytes();
    return Arrays.equals(stated, PageHashes.of(signed, pageBits));
  }
}
