package jpkg.internal.walker.node.packages;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import jpkg.internal.model.Reason.Rule;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.walker.node.common.CallSite;
import jpkg.internal.walker.node.common.Certainty;
import jpkg.internal.walker.node.common.InstalledPackage;
import jpkg.internal.walker.node.common.NodePackage;
import jpkg.internal.walker.node.common.NodePackage.Need;
import jpkg.internal.walker.node.common.PendingReason;
import jpkg.internal.walker.node.common.PossibleWarning;
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.common.Walk;
import jpkg.internal.walker.node.common.Work;
import jpkg.internal.walker.node.own.OwnCode;
import org.jspecify.annotations.Nullable;

/** Every package that is reached ships, and reaches others. */
public final class Dependencies {
  /** A package with the links on the way to it. */
  private record Needed(DiskEntry root, List<DiskEntry> trail, PendingReason why) {}

  /** What counts unless its package is installed for development alone. */
  private record Waiting(List<Needed> needs, List<Work.File> files) {}

  private final Walk walk;
  private final SourceTree tree;
  private final Packages packages;
  private final OwnCode own;
  private final DevPackages devPackages;
  private final UndeclaredImports undeclared;
  private final Set<DiskEntry> reached = new LinkedHashSet<>();
  private final Set<DiskEntry> forProduction = new HashSet<>();
  private final Map<DiskEntry, Waiting> waiting = new LinkedHashMap<>();

  public Dependencies(Walk walk, Packages packages, OwnCode own) {
    this.walk = walk;
    this.packages = packages;
    this.own = own;
    tree = walk.tree;
    devPackages = new DevPackages(tree.manifests());
    undeclared = new UndeclaredImports(walk, devPackages);
  }

  /** Whether the package in a folder ships. */
  public boolean hasReached(DiskEntry root) {
    return reached.contains(root);
  }

  public Set<DiskEntry> reached() {
    return reached;
  }

  /** Takes a package in. {@code first} is the file of it that ships already. */
  public void reach(@Nullable NodePackage found, DiskEntry first) {
    if (found == null || !reached.add(found.root())) {
      return;
    }
    if (found.own()) {
      devPackages.declaredAround(found.root());
    } else {
      walk.background.offer(() -> InstalledPackage.entries(found.root()));
    }
    var work = new Work.Reached(found, first);
    own.enter(found, declarerOf(work));
    walk.add(work);
    release(found.root());
  }

  /** Takes in the package in a folder, with the links on the way to it. */
  public void need(DiskEntry root, List<DiskEntry> trail, PendingReason why) {
    DiskEntry from = Objects.requireNonNullElse(why.from(), tree.entry());
    if (!tree.isIgnored(root)
        && !tree.ignoresALink(trail)
        && (why.rule() != Rule.GRAPH || walk.bounds.mayName(from, root))) {
      walk.selection.addAll(trail, why);
      reach(
          packages.at(root),
          Objects.requireNonNullElse(own.exclusions.shipManifest(root, why), from));
    }
  }

  /** As {@link #need}, unless the package is installed for development alone. */
  public void needForProduction(DiskEntry root, List<DiskEntry> trail, PendingReason why) {
    if (reached.contains(root)) {
      need(root, trail, why);
    } else {
      waitingFor(root).needs().add(new Needed(root, trail, why));
    }
  }

  /** Ships a package that has been reached, and takes in those that it declares. */
  public void ship(Work.Reached work) {
    NodePackage found = work.reached();
    DiskEntry declarer = declarerOf(work);
    boolean isProject = found.root() == tree.folder();
    if (!isProject || !tree.project().standsAlone()) {
      needDeclared(found.root(), found.needs(), declarer);
    }
    if (isProject) {
      needThoseAround(declarer);
    }
    if (found.own()) {
      own.files.ship(found, work.first());
    } else {
      shipWhole(found.root(), whyOf(work));
    }
    undeclared.note(found, whyOf(work));
  }

  private DiskEntry declarerOf(Work.Reached work) {
    return Objects.requireNonNullElse(
        own.exclusions.shipManifest(work.reached().root(), whyOf(work)), work.first());
  }

  private static PendingReason whyOf(Work.Reached work) {
    return new PendingReason(Rule.PACKAGE, work.first(), 0, work.reached().name());
  }

  /**
   * What a config file, the app that a tool is installed in, or the root of a workspace declares.
   */
  private void needThoseAround(DiskEntry declarer) {
    PackageJson standIn = own.configured.standIn();
    if (standIn != null) {
      needDeclared(tree.configFolder(), NodePackage.needsOf(standIn), declarer);
      own.configured.shipFilesOf(standIn, declarer);
    }
    var hosts = new Hosts(tree);
    for (DiskEntry host : hosts.all()) {
      devPackages.declaredAround(host);
      needDeclared(host, hosts.needsOf(host), declarer);
    }
    DiskEntry workspace = walk.bounds.apply() ? null : hosts.workspace();
    var why = new PendingReason(Rule.PACKAGE, declarer, 0, "the root of its workspace");
    DiskEntry manifest = workspace == null ? null : own.exclusions.shipManifest(workspace, why);
    if (manifest != null) {
      var needs = new LinkedHashMap<>(hosts.needsOf(manifest.folder()));
      // Another member is own code, which ships only if the app asks for it.
      needs
          .keySet()
          .removeIf(
              name ->
                  Optional.ofNullable(
                          Resolver.findPackage(manifest.folder(), name, new ArrayList<>()))
                      .filter(tree::isOwn)
                      .isPresent());
      needDeclared(manifest.folder(), needs, manifest);
    }
  }

  private void needDeclared(DiskEntry folder, Map<String, Need> needs, DiskEntry declarer) {
    if (!walk.bounds.followsDeclared(folder, needs)) {
      return;
    }
    // The package.json of a host doesn't ship, so its packages hang on the tool's.
    boolean ofHost =
        tree.project().host() != null && declarer.folder() == tree.folder() && tree.isOwn(folder);
    for (String name : needs.keySet()) {
      var links = new ArrayList<DiskEntry>();
      DiskEntry root = Resolver.findPackage(folder, name, links);
      var why =
          new PendingReason(
              Rule.DEPENDENCY, declarer, 0, ofHost ? name + ", of the app around it" : name);
      if (root == null || root.children().isEmpty()) {
        if (needs.get(name) == Need.REQUIRED
            && !tree.isIgnored(folder, Resolver.NODE_MODULES + "/" + name)) {
          walk.report(MissingPackage.error(tree, folder, name, declarer));
        }
      } else if (needs.get(name) == Need.OPTIONAL_PEER) {
        needForProduction(root, links, why);
      } else {
        need(root, links, why);
      }
    }
  }

  private void shipWhole(DiskEntry installed, PendingReason why) {
    for (DiskEntry entry : InstalledPackage.entries(installed)) {
      if (own.exclusions.of(entry, true) != null) {
        continue;
      }
      if (InstalledPackage.isUnreadable(entry)) {
        walk.report(tree.unreadable(entry));
      } else if (entry.isLink()) {
        walk.selection.offerLink(entry, why);
      } else {
        walk.selection.add(entry, why);
      }
    }
  }

  /**
   * Whether a script may bring in the package of a file that it names. If not yet, the file waits.
   */
  public boolean admits(Work.File named, @Nullable NodePackage wanted) {
    CallSite site = named.site();
    if (wanted == null || reached.contains(wanted.root()) || bringsAnyPackage(site, wanted)) {
      return true;
    } else if (site.own() && !isVisibleFromRoot(site, wanted)) {
      return false;
    } else if (forProduction.contains(wanted.root())) {
      return true;
    }
    waitingFor(wanted.root()).files().add(named);
    if (site.level() == Certainty.GRAPH && !site.reference().guarded()) {
      walk.doubt(new PossibleWarning.Peer(site, wanted));
    }
    return false;
  }

  private static boolean bringsAnyPackage(CallSite site, NodePackage wanted) {
    if (site.own()) {
      return site.level() != Certainty.SPARE;
    }
    NodePackage asker = site.owner();
    Need need =
        asker == null ? null : asker.needs().get(Resolver.packageName(site.reference().text()));
    return need == null
        ? site.level() == Certainty.GRAPH && !site.reference().guarded() && !wanted.own()
        : need != Need.OPTIONAL_PEER;
  }

  /**
   * An example or a website in a subfolder has a node_modules of its own, which is not the app's.
   */
  private static boolean isVisibleFromRoot(CallSite site, NodePackage wanted) {
    String specifier = site.reference().text();
    boolean bare = !Resolver.isRelative(specifier) && !specifier.startsWith("#");
    String name = bare ? Resolver.packageName(specifier) : wanted.installedName();
    return Resolver.findPackage(site.home(), name, new ArrayList<>()) == wanted.root();
  }

  /** Takes in the packages that have waited, other than those for development. */
  public void releaseWaiting() {
    for (DiskEntry root : List.copyOf(waiting.keySet())) {
      if (!devPackages.includes(root)) {
        forProduction.add(root);
        release(root);
      }
    }
  }

  public void seekUndeclared() {
    undeclared.seek();
  }

  private Waiting waitingFor(DiskEntry root) {
    return waiting.computeIfAbsent(
        root, unused -> new Waiting(new ArrayList<>(), new ArrayList<>()));
  }

  private void release(DiskEntry root) {
    Waiting released = waiting.remove(root);
    if (released != null) {
      released.needs().forEach(needed -> need(needed.root(), needed.trail(), needed.why()));
      released.files().forEach(walk::add);
    }
  }
}
