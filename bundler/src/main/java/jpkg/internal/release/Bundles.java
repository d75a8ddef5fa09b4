package jpkg.internal.release;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import jpkg.internal.fetch.Platform;
import jpkg.internal.model.ReleaseFormat;

/** A release's archives: the commands under their own names, the documents and the notices. */
final class Bundles {
  private Bundles() {}

  /**
   * Each platform gets its usual archive. One that is asked for goes to the platforms that use its
   * kind, tar or zip, and to all if there is no such platform.
   */
  static List<Artifact> of(Edition edition, Platform platform, Set<ReleaseFormat> asked) {
    var artifacts = new ArrayList<Artifact>();
    for (var format : List.of(ReleaseFormat.TAR_GZ, ReleaseFormat.TAR_XZ, ReleaseFormat.ZIP)) {
      boolean wanted =
          suits(format, platform)
              || edition.platforms().stream().noneMatch(it -> suits(format, it));
      if (format == Archiver.usualFormat(platform) || (asked.contains(format) && wanted)) {
        artifacts.add(
            new Artifact(
                edition.stem(platform) + "." + format,
                format.toString(),
                platform,
                (shelf, out) ->
                    Archiver.write(format, platform, entries(edition, platform, shelf), out)));
      }
    }
    return artifacts;
  }

  private static boolean suits(ReleaseFormat format, Platform platform) {
    return (format == ReleaseFormat.ZIP) == (platform.os() == Platform.Os.WINDOWS);
  }

  private static List<Packed> entries(Edition edition, Platform platform, Shelf shelf)
      throws IOException {
    var entries = new ArrayList<Packed>();
    for (Packed command : edition.linkedCommands(platform, shelf.executable(platform))) {
      boolean needsShim = platform.os() == Platform.Os.WINDOWS && !command.link().isEmpty();
      entries.add(needsShim ? shim(command) : command);
    }
    entries.addAll(edition.documents());
    if (platform.os() != Platform.Os.WINDOWS) {
      entries.addAll(Packed.under("man", edition.manuals()));
    }
    entries.add(shelf.notices(platform));
    return entries;
  }

  /** On Windows only administrators may make links. */
  private static Packed shim(Packed link) {
    return Packed.text(
        link.name() + ".cmd",
        "@\"%~dp0" + link.link() + "\" " + Edition.COMMAND_FLAG + link.name() + " %*\r\n");
  }
}
