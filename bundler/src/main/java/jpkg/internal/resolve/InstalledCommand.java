package jpkg.internal.resolve;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A command of node_modules/.bin. pnpm and Windows keep shims there, which hold the build machine's
 * paths, so its program is found through the packages.
 *
 * @param link its entry in .bin, unless the install made none
 * @param trail the links on the way from there to the program
 */
public record InstalledCommand(@Nullable DiskEntry link, DiskEntry program, List<DiskEntry> trail) {
  public static final String FOLDER = ".bin";

  /** The one that npm's PATH leads to from a folder. */
  public static @Nullable InstalledCommand named(String name, DiskEntry from, Manifests manifests) {
    for (DiskEntry above = from; above != null; above = above.parent()) {
      DiskEntry modules = above.find(Resolver.NODE_MODULES);
      InstalledCommand found = modules == null ? null : in(modules, name, manifests);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  /** The entries of each .bin that npm's PATH has in a folder, the nearest first. */
  public static List<DiskEntry> linksFrom(DiskEntry folder) {
    return Stream.iterate(folder, Objects::nonNull, DiskEntry::parent)
        .map(above -> above.find(Resolver.NODE_MODULES + "/" + FOLDER))
        .filter(Objects::nonNull)
        .flatMap(commands -> commands.children().stream())
        .toList();
  }

  public static @Nullable InstalledCommand at(DiskEntry link, Manifests manifests) {
    return in(link.folder().folder(), link.name(), manifests);
  }

  private static @Nullable InstalledCommand in(
      DiskEntry modules, String name, Manifests manifests) {
    DiskEntry commands = modules.find(FOLDER);
    DiskEntry link = commands == null ? null : commands.child(name);
    var trail = new ArrayList<DiskEntry>();
    if (link != null && link.isLink()) {
      DiskEntry program = link.follow(trail);
      trail.remove(link);
      return program != null && program.isFile()
          ? new InstalledCommand(link, program, trail)
          : null;
    }
    for (DiskEntry place : Resolver.placesIn(modules)) {
      DiskEntry root = place.follow();
      PackageJson manifest = root == null ? null : manifests.soundIn(root);
      if (root == null || manifest == null) {
        continue;
      }
      String path = manifest.table("bin").get(name);
      path = path == null && place.name().equals(name) ? manifest.text("bin") : path;
      DiskEntry program = path == null ? null : root.find(path);
      if (program != null && program.isFile()) {
        place.follow(trail);
        return new InstalledCommand(link, program, trail);
      }
    }
    return null;
  }
}
