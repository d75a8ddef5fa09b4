package jpkg.internal.release;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import jpkg.internal.fetch.Platform;
import jpkg.internal.inspect.PackagedApp;
import jpkg.internal.model.Archiving;
import jpkg.internal.model.ReleaseFormat;
import jpkg.internal.model.Reporter;
import jpkg.internal.vfs.Content;

/** What {@code --archive} writes beside an executable: it and its notices. */
public final class Archive {

  private Archive() {}

  /**
   * Named after the executable.
   *
   * @param written where the executable is by the time that the archive is made
   */
  public static Artifact of(
      String executable,
      Platform platform,
      Archiving kind,
      Supplier<Path> written,
      Reporter reporter) {
    ReleaseFormat format =
        kind == Archiving.XZ ? ReleaseFormat.TAR_XZ : Archiver.usualFormat(platform);
    String stem =
        platform.os() == Platform.Os.WINDOWS
            ? executable.replaceFirst("(?i)\\.exe$", "")
            : executable;
    return new Artifact(
        stem + "." + format,
        format.toString(),
        platform,
        (shelf, out) -> {
          Path file = written.get();
          try (var app = PackagedApp.open(file)) {
            var entries =
                List.of(
                    Packed.program(executable, Content.of(file)),
                    Shelf.notices(app, platform, reporter));
            Archiver.write(format, platform, entries, out);
          }
        });
  }
}
