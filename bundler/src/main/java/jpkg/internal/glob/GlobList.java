package jpkg.internal.glob;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Globs in which {@code !x} excludes wherever it stands, and a folder means all below it. */
public record GlobList(List<Glob> included, List<Glob> excluded) {
  public static GlobList of(List<String> patterns, Function<String, Glob> compiler) {
    var included = new ArrayList<Glob>();
    var excluded = new ArrayList<Glob>();
    for (String pattern : patterns) {
      if (pattern.startsWith("!") && !pattern.startsWith("!(")) {
        if (pattern.length() > 1) {
          excluded.add(compiler.apply(pattern.substring(1)));
        }
      } else if (!pattern.isEmpty()) {
        included.add(compiler.apply(pattern));
      }
    }
    return new GlobList(List.copyOf(included), List.copyOf(excluded));
  }

  public boolean covers(String path) {
    return anyCovers(included, path) && !excludes(path);
  }

  public boolean excludes(String path) {
    return anyCovers(excluded, path);
  }

  private static boolean anyCovers(List<Glob> globs, String path) {
    for (Glob glob : globs) {
      if (glob.covers(path)) {
        return true;
      }
    }
    return false;
  }
}
