package jpkg.internal.config.node;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import jpkg.internal.glob.Glob;
import jpkg.internal.glob.GlobList;
import jpkg.internal.vfs.SlashPaths;

/** Reads lists of globs as users write them, and makes them relative to their file's folder. */
final class Globs {
  private Globs() {}

  static GlobList read(Fields fields, String key, Path folder, Function<String, Glob> compiler) {
    var patterns = new ArrayList<String>();
    for (String written : fields.strings(key)) {
      String sign = written.startsWith("!") && !written.startsWith("!(") ? "!" : "";
      String pattern = written.substring(sign.length()).strip();
      patterns.add(sign + relative(withSlashes(pattern), folder));
    }
    try {
      return GlobList.of(patterns, compiler);
    } catch (IllegalArgumentException e) {
      throw fields.invalid(
          key, "has a glob that is too complex: " + e.getMessage(), "Split it up.");
    }
  }

  /** A backslash is Windows' separator, unless it escapes a bracket or the like. */
  private static String withSlashes(String pattern) {
    return pattern.contains("\\") ? pattern.replaceAll("\\\\(?![\\[\\]{}()!@+|?,])", "/") : pattern;
  }

  /**
   * A leading slash means the folder, as in pkg. But a JavaScript config builds globs on {@code
   * __dirname}, and those are absolute paths.
   */
  private static String relative(String pattern, Path folder) {
    if (!pattern.startsWith("/") && !pattern.startsWith(":/", 1)) {
      return pattern;
    }
    List<String> names = List.of(pattern.split("/", -1));
    List<String> above = List.of(SlashPaths.of(folder).split("/", -1));
    int shared = 0;
    while (shared < Math.min(names.size(), above.size())
        && names.get(shared).equals(above.get(shared))) {
      shared++;
    }
    if (shared < 2 || (shared == 2 && Files.exists(folder.resolve(names.get(1))))) {
      return pattern;
    }
    return "./"
        + "../".repeat(above.size() - shared)
        + String.join("/", names.subList(shared, names.size()));
  }
}
