package jpkg.internal.walker.node.common;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.resolve.DiskEntry;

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
    return new String(file.head(2), ISO_8859_1).equals("#!") || isNativeProgram(file);
  }

  /** Whether it is an ELF or Mach-O file, and not named as a library or an addon. */
  public static boolean isNativeProgram(DiskEntry file) {
    String head = new String(file.head(4), ISO_8859_1);
    return (head.equals("\177ELF") || head.equals("\317\372\355\376"))
        && !List.of("node", "so", "dylib").contains(FileKinds.extension(file.name()));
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
      return Files.readSymbolicLink(link.path()).toString().replace('\\', '/');
    } catch (IOException junction) {
      return "";
    }
  }
}
