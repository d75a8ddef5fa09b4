package jpkg.internal.walker.node.own;

import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;
import jpkg.internal.resolve.DiskEntry;

/** What the name of something that git ignores says about it. */
public final class Looks {
  private static final Pattern OUTPUT_FOLDER =
      Pattern.compile(
          "(.*[-_.])?(dist|build|public|generated|static|assets|bundles?|compiled)([-_].*)?"
              + "|out|www|wwwroot|_site|css|js");
  private static final Pattern CODE_FILE = Pattern.compile(".*\\.([cm]?js|css|html|map|wasm|node)");
  private static final Pattern SURELY_DATA =
      Pattern.compile(
          "uploads?|logs?|coverage|\\.nyc_output|.*\\.(db|sqlite3?)(-wal|-shm|-journal)?|.*\\.(log|pid)");
  private static final Pattern LIKELY_DATA =
      Pattern.compile(
          "\\.?(data|cache|te?mp|storage|sessions|backups?)|(db|database)(\\.json)?|(.*\\.)?local(-\\w+)?\\.\\w+");

  private static final Pattern SETTINGS =
      Pattern.compile("(.*[-_.])?(config|settings|secrets?|credentials|env|local)([-_.].*)?");

  private Looks() {}

  public static boolean likeSettings(Path file) {
    return matches(SETTINGS, String.valueOf(file.getFileName()))
        || file.resolveSibling("").endsWith("config");
  }

  static boolean likeOutput(DiskEntry entry) {
    return entry.isFolder() ? likeOutputFolder(entry.name()) : matches(CODE_FILE, entry.name());
  }

  static boolean likeOutputFolder(String name) {
    return matches(OUTPUT_FOLDER, name);
  }

  static boolean likeData(DiskEntry entry) {
    return surelyLikeData(entry) || matches(LIKELY_DATA, entry.name());
  }

  /** Whether a path from the checkout leaves no doubt. A folder called data may hold anything. */
  public static boolean surelyLeadsToData(Path path) {
    for (Path name : path) {
      if (matches(SURELY_DATA, name.toString())) {
        return true;
      }
    }
    String last = String.valueOf(path.getFileName());
    return last.contains(".") && matches(LIKELY_DATA, last);
  }

  /** A build hardly ever makes something of this name. */
  static boolean surelyLikeData(DiskEntry entry) {
    return matches(SURELY_DATA, entry.name());
  }

  /** Whether it is, or has somewhere in it, a script, a style sheet or a page. */
  static boolean holdsCode(DiskEntry entry) {
    return entry.isFolder()
        ? entry.children().stream().anyMatch(Looks::holdsCode)
        : matches(CODE_FILE, entry.name());
  }

  private static boolean matches(Pattern pattern, String name) {
    return pattern.matcher(name.toLowerCase(Locale.ROOT)).matches();
  }
}
