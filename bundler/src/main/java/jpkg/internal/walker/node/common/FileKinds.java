package jpkg.internal.walker.node.common;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.scan.Shebang;

/** What a file is, by its name or its first bytes. */
public final class FileKinds {
  private FileKinds() {}

  public static String extension(String name) {
    return name.lastIndexOf('.') > 0 ? name.substring(name.lastIndexOf('.') + 1) : "";
  }

  /** Whether Node runs such a file as it is. */
  public static boolean isScript(String name) {
    return switch (extension(name)) {
      case "js", "cjs", "mjs" -> true;
      case "ts", "cts", "mts" -> !name.regionMatches(name.lastIndexOf('.') - 2, ".d", 0, 2);
      default -> false;
    };
  }

  public static boolean isTypeScript(String name) {
    return List.of("ts", "cts", "mts", "tsx").contains(extension(name));
  }

  /** Whether a loader that the app brings may run it. */
  public static boolean isJsx(String name) {
    return name.endsWith(".jsx") || name.endsWith(".tsx");
  }

  /**
   * As {@link #isScript(String)}, and by its first line if it has no extension.
   *
   * @param loaded whether code loads it, so that it needs no {@code #!} line
   */
  public static boolean isScript(DiskEntry file, boolean loaded) {
    if (!extension(file.name()).isEmpty()) {
      return isScript(file.name());
    }
    byte[] head = file.head(Shebang.LONGEST);
    return Shebang.of(head)
        .map(Shebang::isForNode)
        .orElse(loaded && new String(head, ISO_8859_1).indexOf('\0') < 0);
  }
}
