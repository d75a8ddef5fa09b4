package jpkg.internal.resolve;

import java.util.HashMap;
import java.util.Map;
import jpkg.internal.diagnostics.Failure;
import org.jspecify.annotations.Nullable;

/** The package.json files on the disk, each read once. */
public final class Manifests {
  private final DiskEntry shownFrom;
  private final Map<DiskEntry, PackageJson> parsed = new HashMap<>();
  private final Map<DiskEntry, Failure> broken = new HashMap<>();

  /** Errors give paths from the folder {@code shownFrom}. */
  public Manifests(DiskEntry shownFrom) {
    this.shownFrom = shownFrom;
  }

  /** The package.json in a folder, which may be a link. */
  public static @Nullable DiskEntry fileIn(DiskEntry folder) {
    DiskEntry file = folder.child(PackageJson.FILE_NAME);
    DiskEntry real = file == null ? null : file.follow();
    return real != null && real.isFile() ? file : null;
  }

  /** The nearest folder from this one up that has a package.json, short of any node_modules. */
  public static @Nullable DiskEntry scopeOf(DiskEntry folder) {
    for (DiskEntry above = folder; above != null; above = above.parent()) {
      if (above.name().equals(DiskEntry.NODE_MODULES)) {
        return null;
      }
      if (fileIn(above) != null) {
        return above;
      }
    }
    return null;
  }

  /**
   * The folder's package.json, if it has one.
   *
   * @throws Failure if it is broken
   */
  public @Nullable PackageJson in(DiskEntry folder) {
    PackageJson manifest = parsed.get(folder);
    DiskEntry file = manifest == null ? fileIn(folder) : null;
    if (file == null) {
      return manifest;
    }
    Failure failure = broken.get(folder);
    if (failure != null) {
      throw failure;
    }
    try {
      manifest = PackageJson.read(file.path(), shownFrom.pathTo(file));
    } catch (Failure e) {
      broken.put(folder, e);
      throw e;
    }
    parsed.put(folder, manifest);
    return manifest;
  }

  /** As {@link #in}, where a broken one is no reason to stop. */
  public @Nullable PackageJson soundIn(DiskEntry folder) {
    try {
      return in(folder);
    } catch (Failure e) {
      return null;
    }
  }
}
