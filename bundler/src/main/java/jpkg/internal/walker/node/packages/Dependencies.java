package jpkg.internal.walker.node.packages;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.Reason.Rule;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.walker.node.common.CallSite;
import jpkg.internal.walker.node.common.Certainty;
import jpkg.internal.walker.node.common.EntryPoints;
import jpkg.internal.walker.node.common.InstalledPackage;
import jpkg.internal.walker.node.common.Lead;
import jpkg.internal.walker.node.common.Leftovers;
import jpkg.internal.walker.node.common.NodePackage;
import jpkg.internal.walker.node.common.NodePackage.Need;
import jpkg.internal.walker.node.common.PendingReason;
import jpkg.internal.walker.node.common.PossibleWarning;
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.common.Stage;

/** Rule 2: every package that is reached ships, and reaches others. */
public final class Dependencies {
  private final SourceTree tree;
  private final Packages packages;
  private final DevPackages devPackages;
  private final Set<DiskEntry> reached = new HashSet<>();

  /** What has waited for a package to ship for some other reason. */
  private final Map<DiskEntry, List<Lead>> waiting = new HashMap<>();

  /** For each node_modules seen, whether an undeclared name could bring something new from it. */
  private final Map<DiskEntry, Boolean> hasStrangers = new HashMap<>();

  public Dependencies(SourceTree tree, Packages packages) {
    this.tree = tree;
    this.packages = packages;
    devPackages = new DevPackages(tree.manifests());
  }

  /** The folders of the packages that ship. */
  public Set<DiskEntry> result() {
    return Set.copyOf(reached);
  }

  /** Takes a package in, and says whether it is new, and so is to be followed. */
  public boolean enter(NodePackage entered) {
    if (entered.own()) {
      devPackages.declaredAround(entered.root());
    }
    return reached.add(entered.root());
  }

  /** What a new package brings: those that it declares, and the leads that have waited for it. */
  public List<Lead> follow(NodePackage entered, DiskEntry declarer) {
    var leads = new ArrayList<Lead>();
    boolean isProject = entered.root() == tree.folder();
    if (!isProject || !tree.project().standsAlone()) {
      leads.add(new Lead.Declared(entered.root(), entered.needs(), declarer));
    }
    if (isProject) {
      var hosts = new Hosts(tree);
      for (DiskEntry host : hosts.all()) {
        devPackages.declaredAround(host);
        leads.add(new Lead.Declared(host, hosts.needsOf(host), declarer));
      }
    }
    leads.addAll(waiting.getOrDefault(entered.root(), List.of()));
    return leads;
  }

  public List<Lead> find(Lead.Declared declared) {
    var leads = new ArrayList<Lead>();
    DiskEntry folder = declared.folder();
    declared
        .needs()
        .forEach(
            (name, need) -> {
              var links = new ArrayList<DiskEntry>();
              DiskEntry root = Resolver.findPackage(folder, name, links);
              if (root != null && !root.children().isEmpty()) {
                // The package.json of a host doesn't ship, so its packages hang on the tool's.
                boolean ofHost =
                    tree.project().host() != null
                        && declared.declarer().folder() == tree.folder()
                        && tree.isOwn(folder);
                String detail = ofHost ? name + ", of the app around it" : name;
                var lead =
                    new Lead.NeededPackage(
                        root,
                        links,
                        new PendingReason(Rule.DEPENDENCY, declared.declarer(), 0, detail));
                leads.add(
                    need == Need.OPTIONAL_PEER ? new Lead.UnlessForDevelopment(root, lead) : lead);
              } else if (need == Need.REQUIRED
                  && !tree.isIgnored(folder, Resolver.NODE_MODULES + "/" + name)) {
                leads.add(new Lead.Report(missing(folder, name, declared.declarer())));
              }
            });
    return leads;
  }

  public Lead weigh(Lead.UnlessForDevelopment doubtful) {
    DiskEntry root = packages.at(doubtful.root()).root();
    Lead lead = doubtful.lead();
    if (reached.contains(root)) {
      return lead;
    }
    List<Lead> queue = waiting.computeIfAbsent(root, unused -> new ArrayList<>());
    queue.add(lead);
    return new Lead.Later(
        Stage.DOUBTFUL,
        () -> {
          if (reached.contains(root) || devPackages.includes(root)) {
            return List.of();
          }
          queue.removeIf(each -> each == lead);
          return List.of(lead);
        });
  }

  /** Decides whether a script may bring in the package of a file that it names. */
  public List<Lead> admit(CallSite site, DiskEntry file, List<DiskEntry> trail) {
    packages.meetLinked(trail);
    NodePackage wanted = packages.ownerOf(file);
    var admitted = new Lead.Admitted(site, file, trail, wanted);
    if (wanted == null || reached.contains(wanted.root()) || bringsAnyPackage(site, wanted)) {
      return List.of(admitted);
    } else if (site.own() && !isVisibleFromRoot(site, wanted)) {
      return List.of();
    }
    var doubtful = new Lead.UnlessForDevelopment(wanted.root(), admitted);
    return site.level() == Certainty.GRAPH && !site.reference().guarded()
        ? List.of(doubtful, new Lead.ForReview(new PossibleWarning.Peer(site, wanted)))
        : List.of(doubtful);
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

  /** What a path to a folder in node_modules brings. */
  public List<Lead> folder(CallSite site, DiskEntry folder, List<DiskEntry> trail) {
    NodePackage owner = packages.installedOwnerOf(folder);
    if (site.warns() && folder.name().equals(".bin")) {
      return List.of(
          new Lead.Later(Stage.LAST, () -> new Commands(tree.manifests()).all(site, folder)));
    } else if (owner == null || owner.root().contains(site.script())) {
      return List.of();
    }
    var lead = new Lead.NeededPackage(owner.root(), trail, site.why());
    return List.of(site.warns() ? lead : new Lead.UnlessForDevelopment(owner.root(), lead));
  }

  /** Has a package's entry points scanned, unless all that they could name is settled already. */
  public List<Lead> findUndeclared(
      NodePackage entered, PendingReason why, Predicate<DiskEntry> ships) {
    var leads = new ArrayList<Lead>();
    boolean worthwhile = false;
    for (DiskEntry above = entered.root(); above != null; above = above.parent()) {
      DiskEntry modules = above.find(Resolver.NODE_MODULES);
      if (modules != null) {
        worthwhile |=
            hasStrangers.computeIfAbsent(modules, unused -> survey(modules, why, ships, leads));
      }
    }
    if (worthwhile && !entered.own()) {
      for (DiskEntry script : EntryPoints.of(entered, tree.manifests())) {
        leads.add(new Lead.Visit(script, Certainty.SPARE));
      }
    }
    return leads;
  }

  private boolean survey(
      DiskEntry modules, PendingReason why, Predicate<DiskEntry> ships, List<Lead> leads) {
    boolean strangers = false;
    for (DiskEntry place : Packages.placesIn(modules)) {
      // A computed name finds a package through any link to it, such as those that pnpm hoists.
      if (place.isLink() && !tree.isIgnored(place)) {
        leads.add(new Lead.OfferLink(place, why));
      }
      DiskEntry root = place.follow();
      boolean isStore = place.name().equals(".pnpm") || Leftovers.isHousekeeping(place);
      strangers =
          strangers
              || (root != null && !isStore && !ships.test(root) && !devPackages.includes(root));
    }
    return strangers;
  }

  private Finding missing(DiskEntry folder, String name, DiskEntry declarer) {
    String cause = "its dependency " + name + " isn't installed";
    String fix = "Run npm install, or your package manager's install, and build again.";
    for (DiskEntry above = folder; above != null; above = above.parent()) {
      DiskEntry modules = above.find(Resolver.NODE_MODULES);
      DiskEntry scope =
          modules != null && name.startsWith("@") ? modules.find(name.split("/", -1)[0]) : modules;
      DiskEntry link = scope == null ? null : scope.child(name.substring(name.indexOf('/') + 1));
      DiskEntry deepest = link != null ? link : scope != null ? scope : modules;
      if (deepest != null && InstalledPackage.isUnreadable(deepest)) {
        return tree.unreadable(deepest);
      } else if (link != null && link.isLink()) {
        cause +=
            ": the symbolic link "
                + tree.shown(link)
                + (link.loops() ? " loops" : " leads nowhere");
        break;
      } else if (above.child(".pnp.cjs") != null) {
        fix =
            "Plug'n'Play keeps packages in archives: set nodeLinker: node-modules in .yarnrc.yml, and run yarn install.";
      }
    }
    return Finding.error(DiagnosticId.MISSING_DEPENDENCY, cause, fix).at(tree.shown(declarer));
  }
}
