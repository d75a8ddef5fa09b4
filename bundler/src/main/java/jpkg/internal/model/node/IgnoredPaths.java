package jpkg.internal.model.node;

import jpkg.internal.glob.GlobList;
import jpkg.internal.resolve.Resolver;

/** What {@code ignore} keeps out. Paths count from the configuration's folder. */
public record IgnoredPaths(GlobList globs) {
  public boolean isEmpty() {
    return globs.included().isEmpty();
  }

  public boolean covers(String path) {
    String plain = plain(path);
    return (globs.covers(path) || globs.covers(plain))
        && !globs.excludes(path)
        && !globs.excludes(plain);
  }

  /** Whether a {@code !} glob may spare something in the folder. */
  public boolean mayBringBackFrom(String folder) {
    return globs.excluded().stream()
        .anyMatch(glob -> glob.entersFolder(folder) || glob.entersFolder(plain(folder)));
  }

  /** The path as if nothing were hoisted or in pnpm's store: wildcards skip names with a dot. */
  private static String plain(String path) {
    String rest = path;
    while (rest.startsWith("../")) {
      rest = rest.substring(3);
    }
    int store = rest.indexOf(Resolver.NODE_MODULES + "/.");
    int inner = store < 0 ? -1 : rest.indexOf("/" + Resolver.NODE_MODULES + "/", store);
    return inner < 0 ? rest : rest.substring(0, store) + rest.substring(inner + 1);
  }
}
