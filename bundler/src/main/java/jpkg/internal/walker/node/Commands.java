package jpkg.internal.walker.node;

import java.util.ArrayList;
import java.util.List;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.PackageJson;
import org.jspecify.annotations.Nullable;

/**
 * The commands in node_modules/.bin that own code names. pnpm and Windows put scripts there that
 * hold the build machine's paths, so each ships as a link to its program.
 */
record Commands(Walk walk) {
  void ship(Site site, DiskEntry command) {
    var links = new ArrayList<DiskEntry>();
    DiskEntry program = programOf(command, links);
    if (program != null) {
      walk.modules.reach(site, program, links);
      link(site, command, program);
    }
  }

  /** Ships the commands whose programs ship anyway. */
  void shipAll(Site site, DiskEntry folder) {
    for (DiskEntry command : folder.children()) {
      DiskEntry program = programOf(command, new ArrayList<>());
      if (program != null) {
        link(site, command, program);
      }
    }
  }

  private void link(Site site, DiskEntry command, DiskEntry program) {
    if (walk.selection.holds(program)) {
      walk.selection.add(command, site.why());
      walk.commandPrograms.put(command, program);
    }
  }

  private @Nullable DiskEntry programOf(DiskEntry command, List<DiskEntry> links) {
    for (DiskEntry place : Packages.placesIn(command.folder().folder())) {
      DiskEntry root = place.follow();
      PackageJson manifest = root == null ? null : walk.manifests.soundIn(root);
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
