package jpkg.internal.walker.node.common;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import jpkg.internal.fetch.Platform;
import jpkg.internal.format.ExecutableFormats;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.scan.Shebang;
import jpkg.internal.vfs.SlashPaths;

/** Turns what is on the disk into what ships. */
public final class Bodies {
  private Bodies() {}

  public static ShippedFile.Body of(DiskEntry entry) {
    if (entry.isFile()) {
      return new ShippedFile.Data(entry.content(), isExecutable(entry));
    }
    return entry.isLink() ? new ShippedFile.Link(targetOf(entry)) : new ShippedFile.EmptyFolder();
  }

  /** Windows has no mode bits, so there the first bytes tell. */
  private static boolean isExecutable(DiskEntry file) {
    if (DiskEntry.hasPermissions()
        || !List.of("", "sh").contains(FileKinds.extension(file.name()))) {
      return file.isExecutable();
    }
    return Shebang.of(file.head(Shebang.LONGEST)).isPresent() || isNativeProgram(file);
  }

  /** Whether it is an ELF or Mach-O file, and not named as a library or an addon. */
  public static boolean isNativeProgram(DiskEntry file) {
    byte[] head = file.head(ExecutableFormats.MAGIC_SIZE);
    return (ExecutableFormats.isFor(Platform.Os.LINUX, head)
            || ExecutableFormats.isFor(Platform.Os.MACOS, head))
        && !List.of("node", "so", "dylib", "class").contains(FileKinds.extension(file.name()));
  }

  private static String targetOf(DiskEntry link) {
    DiskEntry target = link.linkTarget();
    String written = written(link);
    if (target == null) {
      return written;
    }
    String shortest = link.folder().pathTo(target);
    return written.equals("./" + shortest) ? written : shortest.isEmpty() ? "." : shortest;
  }

  /** Whether a link names a missing path inside the folder, and so gives nothing away. */
  public static boolean danglesInside(DiskEntry link, DiskEntry folder) {
    return link.linkTarget() == null
        && link.path().resolveSibling(written(link)).normalize().startsWith(folder.path());
  }

  private static String written(DiskEntry link) {
    try {
      return SlashPaths.of(Files.readSymbolicLink(link.path()));
    } catch (IOException junction) {
      return "";
    }
  }
}
