package jpkg.internal.walker.node.own;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import jpkg.internal.format.container.Containers;
import jpkg.internal.format.container.ReleaseMark;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.walker.node.common.Bodies;

/** Recognises what jpkg writes: in this build by path, and in earlier ones by content. */
final class Outputs {
  private static final long SMALLEST_OUTPUT = 1 << 20;

  private final Set<DiskEntry> files = new HashSet<>();
  private final Set<DiskEntry> withheld = new HashSet<>();
  private final Set<DiskEntry> folders = new HashSet<>();

  Outputs(DiskEntry disk, List<Path> outputs, List<Path> withheldFiles) {
    withheldFiles.stream().map(disk::locate).filter(Objects::nonNull).forEach(withheld::add);
    for (Path output : outputs) {
      Path path = output.toAbsolutePath();
      DiskEntry file = disk.locate(path);
      if (file != null && file.isFile()) {
        files.add(file);
      }
      DiskEntry folder = null;
      for (Path above = path.getParent();
          folder == null && above != null;
          above = above.getParent()) {
        folder = disk.locate(above);
      }
      if (folder != null) {
        folders.add(folder);
      }
    }
  }

  /** Whether this build will replace the file, or write into the folder. */
  boolean willWrite(DiskEntry entry) {
    return files.contains(entry) || folders.contains(entry);
  }

  /** Whether it is a release's signing key or base image. */
  boolean isWithheld(DiskEntry entry) {
    return withheld.contains(entry);
  }

  /** Whether it may be what another bundler left: a program, or a file named as outputs are. */
  static boolean isReplaceable(DiskEntry file, String appName) {
    return Bodies.isNativeProgram(file)
        || file.name().matches("SHA256SUMS|.*\\.exe|" + Pattern.quote(appName) + "(-[^.]*)?");
  }

  static boolean isEarlier(DiskEntry file) {
    if (file.name().equals("SHA256SUMS")) {
      return file.folder().children().stream().anyMatch(Outputs::hasMark);
    }
    return file.name().endsWith(".jpkg-tmp") || hasMark(file);
  }

  private static boolean hasMark(DiskEntry file) {
    if (file.size() >= SMALLEST_OUTPUT) {
      return Containers.isPackagedApp(file.path()) || ReleaseMark.isReleaseFile(file.path());
    }
    return file.isFile()
        && file.folder().find(ReleaseMark.INDEX) != null
        && ReleaseMark.isReleaseFile(file.path());
  }
}
