package jpkg.internal.format;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import jpkg.internal.fetch.Digests;
import jpkg.internal.vfs.Content;

/** Puts a publisher's signature in the place of the one that a Mach-O file has. */
public interface MachOSigner {
  /** The most bytes that {@link #cms} gives. */
  int cmsRoom();

  /** Signs a code directory. */
  byte[] cms(byte[] directory) throws IOException;

  /**
   * Signs in place, and writes nothing until the signature is complete.
   *
   * @return the directory's SHA-256, which is the same whenever the same file is signed alike
   */
  default byte[] sign(Path path, CodeClaims claims) throws IOException {
    var file = BinaryFile.of(path);
    if (file.read(0, 4).u32(0) != MachO.MAGIC) {
      throw new FormatException("it is no 64-bit macOS program for one CPU");
    }
    var commands = LoadCommands.read(file);
    Struct pointer =
        commands.ofType(CodeSignature.COMMAND).stream()
            .findFirst()
            .orElseThrow(() -> new FormatException("its ad-hoc signature has been removed"));
    long signedSize = pointer.u32(8);
    var signature = new CodeSignature(claims, commands, signedSize, cmsRoom());
    signature.claimRoom(pointer, commands.requireSegment("__LINKEDIT"));
    byte[] header = commands.toBytes();
    byte[] directory =
        signature.directory(
            PageHashes.of(file.with(0, header).between(0, signedSize), PageHashes.PAGE_BITS));
    byte[] tail = signature.toBytes(directory, cms(directory));
    try (var out = FileChannel.open(path, StandardOpenOption.WRITE)) {
      Content.of(header).writeTo(out);
      Content.of(tail).writeTo(out.truncate(signedSize).position(signedSize));
    }
    return Digests.startSha256().digest(directory);
  }
}
