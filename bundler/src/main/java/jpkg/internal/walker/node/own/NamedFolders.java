package jpkg.internal.walker.node.own;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.scan.Reference.Kind;
import jpkg.internal.walker.node.common.CallSite;
import jpkg.internal.walker.node.common.Certainty;
import jpkg.internal.walker.node.common.Exclusion;
import jpkg.internal.walker.node.common.FileKinds;
import jpkg.internal.walker.node.common.Lead;
import jpkg.internal.walker.node.common.PossibleWarning;
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.common.Stage;

/** Lists the own folders that scripts name, since what they take from them is computed. */
final class NamedFolders {
  private final SourceTree tree;
  private final Exclusions exclusions;
  private final Lister lister;
  private final Set<List<Object>> done = new HashSet<>();

  NamedFolders(SourceTree tree, Exclusions exclusions, Lister lister) {
    this.tree = tree;
    this.exclusions = exclusions;
    this.lister = lister;
  }

  List<Lead> of(Lead.NamedPath named) {
    CallSite site = named.site();
    DiskEntry folder = named.entry();
    DiskEntry home = site.home();
    if (site.warns()) {
      lister.rulesOf(site).spareFolderOfBoth(site.script(), folder);
    }
    Kind kind = site.reference().kind();
    // The package's folder, and most often the script's own, are only bases for other paths.
    boolean isBase =
        folder.contains(home)
            ? folder != home || named.prefix().isEmpty()
            : folder.contains(site.script()) && kind == Kind.PATH;
    boolean outside = !home.contains(folder);
    boolean loads = kind == Kind.COMPUTED && site.level() != Certainty.SPARE;
    if (isBase) {
      return folder == home && kind == Kind.COMPUTED
          ? doubt(new PossibleWarning.Siblings(site))
          : List.of();
    } else if (outside && !OwnRules.repositoryOf(home, tree.manifests()).contains(folder)) {
      return doubt(new PossibleWarning.Unlisted(site, folder, "it is outside the project"));
    } else if (lister.rulesOf(site).hides(folder)) {
      return doubt(
          new PossibleWarning.Unlisted(site, folder, "a .gitignore or .npmignore excludes it"));
    }
    return (!outside || site.level() != Certainty.SPARE)
            && done.add(List.of(folder, named.prefix(), loads))
        ? List.of(new Lead.Later(Stage.NAMED, () -> list(named, loads)))
        : List.of();
  }

  /** {@code loads} says whether the scripts in the folder are loaded. */
  private List<Lead> list(Lead.NamedPath named, boolean loads) {
    CallSite site = named.site();
    DiskEntry folder = named.entry();
    Exclusion exclusion = exclusions.ofNamed(folder);
    if (exclusion != null) {
      return doubt(new PossibleWarning.Excluded(site, folder, exclusion));
    }
    Listing.Filter unignored = lister.unignored(lister.rulesOf(site));
    Listing.Filter filter =
        (entry, path) -> path.startsWith(named.prefix()) && unignored.accepts(entry, path);
    Listing listing =
        lister.listing(
            site.home(), site.why(), filter, file -> visit(file, loads && file.folder() == folder));
    var leads = new ArrayList<>(listing.folder(folder, ""));
    leads.add(new Lead.Way(folder, named.trail(), site.top(), site.why()));
    return leads;
  }

  private static List<Lead> visit(DiskEntry file, boolean loaded) {
    boolean isTest = file.name().contains(".test.") || file.name().contains(".spec.");
    return loaded && !isTest && FileKinds.isScript(file.name())
        ? List.of(new Lead.Visit(file, Certainty.NAMED))
        : Lister.spare(file);
  }

  private static List<Lead> doubt(PossibleWarning doubt) {
    return List.of(new Lead.ForReview(doubt));
  }
}
