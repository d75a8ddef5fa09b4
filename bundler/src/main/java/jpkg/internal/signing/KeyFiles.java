package jpkg.internal.signing;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.Option;

/** Reads the small files that hold keys. */
final class KeyFiles {
  private static final int LARGEST = 1 << 20;

  private KeyFiles() {}

  /** It may be a pipe, so that a key need not touch the disk. */
  static byte[] read(Path file, Option<Path> flag) throws IOException {
    if (!Files.exists(file) || Files.isDirectory(file)) {
      throw new Failure(
          Finding.error(
                  DiagnosticId.SIGNING_FAILED,
                  "there is no such file",
                  "Check the path that " + flag + " gives.")
              .at(file.toString()));
    }
    try (InputStream in = Files.newInputStream(file)) {
      return in.readNBytes(LARGEST);
    }
  }
}
