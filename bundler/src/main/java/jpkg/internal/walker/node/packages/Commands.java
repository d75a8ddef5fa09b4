package jpkg.internal.walker.node.packages;

import java.util.List;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.resolve.PackageJson;
import org.jspecify.annotations.Nullable;

/**
 * The commands in node_modules/.bin that own code names. pnpm and Windows put scripts there that
 * hold the build machine's paths, so each ships as a link to its program.
 */
public record Commands(Manifests manifests) {
  /** The program behind a command. The links on the way to it are added to {@code links}. */
  public @Nullable DiskEntry programOf(DiskEntry command, List<DiskEntry> links) {
    for (DiskEntry place : Packages.placesIn(command.folder().folder())) {
      DiskEntry root = place.follow();
      PackageJson manifest = root == null ? null : manifests.soundIn(root);
      if (root == null || manifest == null) {
        continue;
      }
      String path = manifest.table("bin").get(command.name());
      path = path == null && place.name().equals(command.name()) ? manifest.text("bin") : path;
      DiskEntry program = path == null ? null : root.find(path);
      if (program != null && program.isFile()) {
        place.follow(links);
        return program;
      }
    }
    return null;
  }
}
