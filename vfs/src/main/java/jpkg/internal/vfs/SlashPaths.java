package jpkg.internal.vfs;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;

/** Paths as a backpack has them: with forward slashes on every host. */
public final class SlashPaths {
  private SlashPaths() {}

  /** A path of this machine. Off Windows, a backslash is a part of a name, and stays. */
  public static String of(Path path) {
    return path.toString().replace(File.separatorChar, '/');
  }

  public static String relative(Path folder, Path path) {
    return of(folder.relativize(path));
  }

  /** A path that somebody wrote, perhaps on Windows. */
  public static String ofWritten(String path) {
    return path.replace('\\', '/');
  }

  /** The normalised path. A {@code ..} stops at the root. */
  public static String join(String folder, String relative) {
    Deque<String> parts = new ArrayDeque<>();
    for (String part : (folder + "/" + relative).split("/", -1)) {
      if (part.equals("..")) {
        parts.pollLast();
      } else if (!part.isEmpty() && !part.equals(".")) {
        parts.add(part);
      }
    }
    return String.join("/", parts);
  }
}
