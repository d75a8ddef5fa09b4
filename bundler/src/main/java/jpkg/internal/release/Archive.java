package jpkg.internal.release;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import jpkg.internal.fetch.Platform;
import jpkg.internal.model.ReleaseFormat;
import jpkg.internal.vfs.Content;

/**
 * What {@code --archive} writes for one executable: it and its notices.
 *
 * @param xz whether to write a tar.xz, and not the kind that the platform opens unaided
 */
public record Archive(Path executable, Platform platform, boolean xz) {
  static final String NOTICES = "THIRD-PARTY-NOTICES.txt";

  /** Beside the executable, and named after it. */
  public Path path() {
    String stem = isWindows(platform) ? name().replaceFirst("(?i)\\.exe$", "") : name();
    return executable.resolveSibling(stem + "." + format());
  }

  /** Writes the archive and closes the stream. */
  public void write(Content program, List<String> notices, OutputStream out) throws IOException {
    var entries = List.of(Packed.program(name(), program), notices(notices, platform));
    Archiver.write(format(), platform, entries, out);
  }

  static Packed notices(List<String> lines, Platform platform) {
    String lineEnd = isWindows(platform) ? "\r\n" : "\n";
    return Packed.text(NOTICES, String.join(lineEnd, lines) + lineEnd);
  }

  private ReleaseFormat format() {
    return xz ? ReleaseFormat.TAR_XZ : Archiver.usualFormat(platform);
  }

  private String name() {
    return String.valueOf(executable.getFileName());
  }

  private static boolean isWindows(Platform platform) {
    return platform.os() == Platform.Os.WINDOWS;
  }
}
