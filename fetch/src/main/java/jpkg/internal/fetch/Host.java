package jpkg.internal.fetch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;

/** The machine that jpkg runs on. */
final class Host {
  private Host() {}

  static boolean isWindows() {
    return System.getProperty("os.name").startsWith("Windows");
  }

  static boolean isMac() {
    return System.getProperty("os.name").startsWith("Mac");
  }

  static Failure unsupported() {
    return new Failure(
        DiagnosticId.UNKNOWN_TARGET,
        "no target describes this machine (%s on %s)"
            .formatted(System.getProperty("os.name"), System.getProperty("os.arch")),
        "Name the platform and the CPU, as in --targets linux-x64.");
  }

  // Either C library can be installed beside the other, so ask which one this process has loaded.
  static boolean usesMusl() {
    try {
      return Files.readString(Path.of("/proc/self/maps"), ISO_8859_1).contains("/ld-musl-");
    } catch (IOException noProc) {
      return false;
    }
  }
}
