package jpkg.internal.walker.node.packages;

import java.util.ArrayList;
import java.util.List;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.walker.node.common.CallSite;
import jpkg.internal.walker.node.common.Lead;
import org.jspecify.annotations.Nullable;

/**
 * The commands in node_modules/.bin that own code names. pnpm and Windows put scripts there that
 * hold the build machine's paths, so each ships as a link to its program.
 */
public record Commands(Manifests manifests) {
  public List<Lead> one(CallSite site, DiskEntry command) {
    var links = new ArrayList<DiskEntry>();
    DiskEntry program = programOf(command, links);
    return program == null
        ? List.of()
        : List.of(
            new Lead.NamedFile(site, program, links, false),
            new Lead.CommandLink(command, program, site.why()));
  }

  /** The commands whose programs ship anyway. */
  List<Lead> all(CallSite site, DiskEntry folder) {
    var leads = new ArrayList<Lead>();
    for (DiskEntry command : folder.children()) {
      DiskEntry program = programOf(command, new ArrayList<>());
      if (program != null) {
        leads.add(new Lead.CommandLink(command, program, site.why()));
      }
    }
    return leads;
  }

  private @Nullable DiskEntry programOf(DiskEntry command, List<DiskEntry> links) {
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
