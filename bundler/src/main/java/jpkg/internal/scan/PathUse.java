package jpkg.internal.scan;

import org.jspecify.annotations.Nullable;

/**
 * A path that a script spells or builds, and what it does with it.
 *
 * @param base where it starts: one of the constants, or a name that the script doesn't define
 * @param path from there; if only its start is known, the folder that it is in
 * @param prefix how the name in that folder starts; absent if the whole path is known
 * @param isRelative whether it starts with a string, and so from the working folder without saying
 *     so
 */
public record PathUse(
    PathAction action,
    String base,
    String path,
    @Nullable String prefix,
    boolean isRelative,
    int line) {
  public static final String SCRIPT_FOLDER = "__dirname";
  public static final String WORKING_FOLDER = "cwd";

  /** This use, where its base is a name that stands for another path. */
  public PathUse from(PathUse start) {
    return start.prefix() != null
        ? new PathUse(action, start.base(), start.path(), start.prefix(), start.isRelative(), line)
        : new PathUse(
            action, start.base(), start.path() + "/" + path, prefix, start.isRelative(), line);
  }
}
