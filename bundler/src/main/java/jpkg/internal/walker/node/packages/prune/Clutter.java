package jpkg.internal.walker.node.packages.prune;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The kinds of file that programs rarely load. Paths are from a package's folder. */
final class Clutter {
  private static final List<String> ENDINGS =
      List.of(
          ".d.ts",
          ".d.cts",
          ".d.mts",
          ".flow",
          ".tsbuildinfo",
          "js.map",
          "ts.map",
          ".css.map",
          ".md",
          ".markdown",
          ".test.js",
          ".spec.js");

  private Clutter() {}

  static boolean includes(String path) {
    return (ending(path) != null || folder(path) != null) && !isLegal(path) && !isTemplate(path);
  }

  /** What code would write to name such a file by its kind, if its name makes it clutter. */
  static @Nullable String ending(String path) {
    String lower = path.toLowerCase(Locale.ROOT);
    for (String ending : ENDINGS) {
      if (lower.endsWith(ending)) {
        return ending.endsWith(".map") ? ".map" : ending;
      }
    }
    return null;
  }

  /** The name of the folder that makes it clutter, if one does. */
  static @Nullable String folder(String path) {
    String top = path.substring(0, Math.max(0, path.indexOf('/')));
    return switch (top) {
      case "doc", "docs", "man", "example", "examples", "test", "tests", "__tests__" -> top;
      case "benchmark", "benchmarks", "coverage", ".nyc_output", ".github", ".vscode", ".idea" ->
          top;
      default -> path.contains("/__tests__/") ? "__tests__" : null;
    };
  }

  private static boolean isLegal(String path) {
    return holdsAny(path, "licen", "notice", "copying", "copyright", "patents", "authors", "third");
  }

  /** One package may hold what another one copies out. */
  private static boolean isTemplate(String path) {
    String folders = path.substring(0, path.lastIndexOf('/') + 1);
    return holdsAny(
        folders, "template", "scaffold", "boilerplate", "blueprint", "skeleton", "starter");
  }

  private static boolean holdsAny(String text, String... words) {
    String lower = text.toLowerCase(Locale.ROOT);
    for (String word : words) {
      if (lower.contains(word)) {
        return true;
      }
    }
    return false;
  }
}
