package jpkg.internal.walker.node.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.scan.Reference.Kind;
import jpkg.internal.walker.node.common.CallSite;
import jpkg.internal.walker.node.common.Certainty;
import jpkg.internal.walker.node.common.Exclusion;
import jpkg.internal.walker.node.common.FileKinds;
import jpkg.internal.walker.node.common.NodePackage;
import jpkg.internal.walker.node.common.PendingReason;
import jpkg.internal.walker.node.common.PossibleWarning;
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.common.Walk;
import jpkg.internal.walker.node.common.Work;
import jpkg.internal.walker.node.own.OwnCode;
import jpkg.internal.walker.node.packages.Dependencies;
import jpkg.internal.walker.node.packages.Packages;
import org.jspecify.annotations.Nullable;

/** Ships the files that scripts name, with the links and manifests on the way to them. */
public final class NamedFiles {
  private final Walk walk;
  private final SourceTree tree;
  private final Packages packages;
  private final OwnCode own;
  private final Dependencies dependencies;
  private final Commands commands;

  /** Those that stay out for now. {@code assets} may yet ship one, or it may prove to be output. */
  private final List<Work.File> waiting = new ArrayList<>();

  public NamedFiles(
      Walk walk, Packages packages, OwnCode own, Dependencies dependencies, Commands commands) {
    this.commands = commands;
    this.walk = walk;
    this.packages = packages;
    this.own = own;
    this.dependencies = dependencies;
    tree = walk.tree;
  }

  public void ship(Work.File named) {
    CallSite site = named.site();
    DiskEntry file = named.file();
    packages.meetLinked(named.trail());
    NodePackage owner = packages.ownerOf(file);
    boolean isWildGuess =
        named.guess()
            && (!site.home().contains(file)
                || (site.own() && own.files.isUnpublished(file, site.home())));
    if (isWildGuess
        || !walk.bounds.mayName(site.script(), file)
        || !dependencies.admits(named, owner)) {
      return;
    }
    if (owner != null) {
      own.ignored.git.notePackage(owner.root());
    }
    if (staysOut(named)) {
      return;
    }
    PendingReason why = site.why();
    walk.selection.add(file, why);
    for (DiskEntry step : named.trail()) {
      if (step.isLink() || !tree.isIgnored(step)) {
        walk.selection.add(step, why);
      }
      if (step.name().equals(PackageJson.FILE_NAME)) {
        own.exclusions.shipManifest(step.folder(), why);
      }
    }
    walk.selection.passThrough(site.top());
    dependencies.reach(owner, file);
    Kind kind = site.reference().kind();
    if (FileKinds.isJsx(file.name())) {
      walk.visit(file, site.level() == Certainty.GRAPH ? Certainty.NAMED : site.level());
    } else if (FileKinds.isScript(file, kind.loads())) {
      walk.visit(file, kind == Kind.READ ? Certainty.SPARE : site.level());
    }
  }

  private boolean staysOut(Work.File named) {
    CallSite site = named.site();
    DiskEntry file = named.file();
    if (tree.ignoresALink(named.trail())) {
      walk.doubt(new PossibleWarning.Excluded(site, file, Exclusion.IGNORED));
      return true;
    } else if (walk.selection.holds(file)) {
      return false;
    }
    Exclusion exclusion = own.exclusions.ofNamed(file);
    if (exclusion == null
        && (!own.ignored.holdBack(file)
            || (!named.guess() && own.ignored.isGeneratedCode(site, file)))) {
      return false;
    }
    walk.doubt(
        own.ignored.git.includes(file)
            ? new PossibleWarning.Ignored(site, file, "")
            : new PossibleWarning.Excluded(site, file, Objects.requireNonNull(exclusion)));
    waiting.add(named);
    return true;
  }

  /** Takes up again the files that have waited, and need no longer. */
  public void releaseWaiting() {
    var earlier = List.copyOf(waiting);
    waiting.clear();
    for (Work.File named : earlier) {
      DiskEntry file = named.file();
      if (walk.selection.holds(file)
          || (own.exclusions.ofNamed(file) == null && !own.ignored.holdBack(file))) {
        walk.add(named);
      } else {
        waiting.add(named);
      }
    }
  }

  /** Follows the path of a file, or of a folder whose names start with {@code prefix}. */
  void followPath(CallSite site, DiskEntry entry, List<DiskEntry> trail, String prefix) {
    if (!walk.bounds.mayName(site.script(), entry)) {
      return;
    }
    walk.doubt(new PossibleWarning.UsedPath(site, entry));
    NodePackage installed = packages.installedOwnerOf(entry);
    // A package that looks around the project, or into the caches of tools, doesn't ship them.
    if (!site.own() && installed == null) {
      return;
    } else if (entry.isFolder() && tree.isOwn(entry)) {
      walk.add(new Work.Folder(site, entry, trail, prefix));
    } else if (entry.isFolder()) {
      followInstalledFolder(site, entry, trail, installed);
    } else if (entry.folder().name().equals(".bin") && !tree.isOwn(entry)) {
      commands.need(site, entry);
    } else if (entry.isFile()) {
      walk.add(new Work.File(site, entry, trail, site.own() && site.level() == Certainty.SPARE));
    }
  }

  private void followInstalledFolder(
      CallSite site, DiskEntry folder, List<DiskEntry> trail, @Nullable NodePackage owner) {
    if (site.warns() && folder.name().equals(".bin")) {
      commands.offerAll(folder, site.why());
    } else if (owner == null || owner.root().contains(site.script())) {
      return;
    } else if (site.warns()) {
      dependencies.need(owner.root(), trail, site.why());
    } else {
      dependencies.needForProduction(owner.root(), trail, site.why());
    }
  }
}
