package jpkg.internal.walker.node.own;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.scan.Reference.Kind;
import jpkg.internal.walker.node.common.CallSite;
import jpkg.internal.walker.node.common.Certainty;
import jpkg.internal.walker.node.common.Exclusion;
import jpkg.internal.walker.node.common.FileKinds;
import jpkg.internal.walker.node.common.PossibleWarning;
import jpkg.internal.walker.node.common.Walk;
import jpkg.internal.walker.node.common.Work;

/** Lists the own folders that scripts name, since what they take from them is computed. */
public final class NamedFolders {
  private final Walk walk;
  private final Listing.Context listings;
  private final OwnFiles ownFiles;
  private final Set<List<Object>> done = new HashSet<>();

  NamedFolders(Listing.Context listings, OwnFiles ownFiles) {
    this.listings = listings;
    this.ownFiles = ownFiles;
    walk = listings.walk();
  }

  public void ship(Work.Folder named) {
    CallSite site = named.site();
    DiskEntry folder = named.folder();
    DiskEntry home = site.home();
    Kind kind = site.reference().kind();
    // The package's folder, and most often the script's own, are only bases for other paths.
    boolean isBase =
        folder.contains(home)
            ? folder != home || named.prefix().isEmpty()
            : folder.contains(site.script()) && kind == Kind.PATH;
    boolean outside = !home.contains(folder);
    if (kind == Kind.COMPUTED) {
      walk.doubt(new PossibleWarning.Ignored(site, folder, named.prefix()));
    }
    if (isBase) {
      if (folder == home && kind == Kind.COMPUTED) {
        walk.doubt(new PossibleWarning.Siblings(site));
      }
    } else if (outside && !walk.tree.repositoryOf(home).contains(folder)) {
      walk.doubt(new PossibleWarning.Unlisted(site, folder, "it is outside the project"));
    } else if (ownFiles.isUnpublished(folder, home) && !listings.ignored().git.includes(folder)) {
      walk.doubt(new PossibleWarning.Unlisted(site, folder, "a .npmignore excludes it"));
    } else if (!outside || site.level() != Certainty.SPARE) {
      list(named, kind == Kind.COMPUTED && site.level() != Certainty.SPARE);
    }
  }

  /** {@code loads} says whether the scripts in the folder are loaded. */
  private void list(Work.Folder named, boolean loads) {
    CallSite site = named.site();
    DiskEntry folder = named.folder();
    Exclusion exclusion = listings.exclusions().ofNamed(folder);
    if (exclusion != null) {
      walk.doubt(new PossibleWarning.Excluded(site, folder, exclusion));
    } else if (done.add(List.of(folder, named.prefix(), loads))) {
      Consumer<DiskEntry> onFile =
          file -> {
            walk.selection.passThrough(site.top());
            visit(file, loads && file.folder() == folder);
          };
      listings
          .listing(site.home(), site.why(), ownFiles.published(site.home(), named.prefix()), onFile)
          .ship(folder, "", named.trail());
    }
  }

  private void visit(DiskEntry file, boolean loaded) {
    boolean isTest = file.name().contains(".test.") || file.name().contains(".spec.");
    if (loaded && !isTest && FileKinds.isScript(file.name())) {
      walk.visit(file, Certainty.NAMED);
    } else {
      walk.visitSpare(file);
    }
  }
}
