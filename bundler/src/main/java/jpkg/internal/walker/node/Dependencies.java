package jpkg.internal.walker.node;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.Reason.Rule;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.walker.node.Agenda.Stage;
import jpkg.internal.walker.node.NodePackage.Need;

/** Rule 2: every package that is reached ships, and reaches others. */
final class Dependencies {
  private final Walk walk;
  private final DevPackages devPackages;

  /** For each node_modules seen, whether an undeclared name could bring something new from it. */
  private final Map<DiskEntry, Boolean> hasStrangers = new HashMap<>();

  Dependencies(Walk walk) {
    this.walk = walk;
    devPackages = new DevPackages(walk.manifests);
  }

  /** Ships a package. {@code first} is the file of it that ships already. */
  void reach(NodePackage reached, DiskEntry first) {
    if (reached.reached) {
      return;
    }
    reached.reached = true;
    var why = new Why(Rule.PACKAGE, first, 0, reached.name());
    DiskEntry declarer =
        walk.shipManifest(reached.root, why) ? Manifests.fileIn(reached.root) : null;
    walk.configured.apply(reached, declarer != null ? declarer : first);
    if (reached.own) {
      devPackages.declaredAround(reached.root);
      walk.agenda.add(Stage.OWN_FILES, () -> new OwnFiles(walk, reached, first).ship());
    } else {
      walk.background.offer(() -> InstalledPackage.entries(reached.root));
      walk.agenda.add(Stage.PACKAGES, () -> shipWhole(reached, why));
    }
    walk.agenda.add(
        Stage.PACKAGES,
        () -> follow(reached.root, reached.needs, declarer != null ? declarer : first));
    walk.agenda.add(Stage.UNDECLARED, () -> findUndeclared(reached, why));
    reached.waiting.forEach(Runnable::run);
  }

  /** Runs a step that reaches a package, unless that is installed for development alone. */
  void unlessForDevelopment(NodePackage wanted, Runnable step) {
    if (wanted.reached) {
      step.run();
      return;
    }
    wanted.waiting.add(step);
    walk.agenda.add(
        Stage.DOUBTFUL,
        () -> {
          if (!wanted.reached && !devPackages.includes(wanted.root)) {
            wanted.waiting.remove(step);
            step.run();
          }
        });
  }

  /** Reaches the packages that a manifest in {@code folder} declares. */
  void follow(DiskEntry folder, Map<String, Need> needs, DiskEntry declarer) {
    needs.forEach(
        (name, need) -> {
          var links = new ArrayList<DiskEntry>();
          DiskEntry root = Resolver.findPackage(folder, name, links);
          var why = new Why(Rule.DEPENDENCY, declarer, 0, name);
          if (root == null || root.children().isEmpty()) {
            if (need == Need.REQUIRED) {
              reportMissing(folder, name, declarer);
            }
          } else if (need == Need.OPTIONAL_PEER) {
            unlessForDevelopment(walk.packages.at(root), () -> reachRoot(root, links, why));
          } else {
            reachRoot(root, links, why);
          }
        });
  }

  /** Ships the package in a folder, with the links that lead there. */
  void reachRoot(DiskEntry root, List<DiskEntry> links, Why why) {
    if (walk.exclusions.isIgnored(root) || walk.exclusions.ignoresALink(links)) {
      return;
    }
    NodePackage wanted = walk.packages.at(root);
    walk.selection.addAll(links, why);
    DiskEntry first = walk.shipManifest(root, why) ? Manifests.fileIn(root) : why.from();
    reach(wanted, first != null ? first : walk.entry);
  }

  private void reportMissing(DiskEntry folder, String name, DiskEntry declarer) {
    if (walk.exclusions.isIgnored(folder, Resolver.NODE_MODULES + "/" + name)) {
      return;
    }
    String cause = "its dependency " + name + " isn't installed";
    String fix = "Run npm install, or your package manager's install, and build again.";
    for (DiskEntry above = folder; above != null; above = above.parent()) {
      DiskEntry modules = above.find(Resolver.NODE_MODULES);
      DiskEntry scope =
          modules != null && name.startsWith("@") ? modules.find(name.split("/", -1)[0]) : modules;
      DiskEntry link = scope == null ? null : scope.child(name.substring(name.indexOf('/') + 1));
      DiskEntry deepest = link != null ? link : scope != null ? scope : modules;
      if (deepest != null && InstalledPackage.isUnreadable(deepest)) {
        walk.findings.add(walk.findings.unreadable(deepest));
        return;
      } else if (link != null && link.isLink()) {
        cause +=
            ": the symbolic link "
                + walk.findings.shown(link)
                + (link.loops() ? " loops" : " leads nowhere");
        break;
      } else if (above.child(".pnp.cjs") != null) {
        fix =
            "Plug'n'Play keeps packages in archives: set nodeLinker: node-modules in .yarnrc.yml, and run yarn install.";
      }
    }
    walk.findings.add(
        Finding.error(DiagnosticId.MISSING_DEPENDENCY, cause, fix)
            .at(walk.findings.shown(declarer)));
  }

  private void shipWhole(NodePackage installed, Why why) {
    for (DiskEntry entry : InstalledPackage.entries(installed.root)) {
      if (walk.exclusions.of(entry, true) != null) {
        continue;
      }
      if (InstalledPackage.isUnreadable(entry)) {
        walk.findings.add(walk.findings.unreadable(entry));
      } else if (entry.isLink()) {
        walk.selection.offerLink(entry, why);
      } else {
        walk.selection.add(entry, why);
      }
    }
  }

  /** Scans a package's entry points, unless all that they could name is settled already. */
  private void findUndeclared(NodePackage reached, Why why) {
    boolean worthwhile = false;
    for (DiskEntry above = reached.root; above != null; above = above.parent()) {
      DiskEntry modules = above.find(Resolver.NODE_MODULES);
      if (modules != null) {
        worthwhile |= hasStrangers.computeIfAbsent(modules, unused -> survey(modules, why));
      }
    }
    if (worthwhile && !reached.own) {
      for (DiskEntry script : EntryPoints.of(reached, walk.manifests)) {
        walk.modules.visit(script, ModuleGraph.Level.SPARE);
      }
    }
  }

  private boolean survey(DiskEntry modules, Why why) {
    boolean strangers = false;
    for (DiskEntry place : Packages.placesIn(modules)) {
      // A computed name finds a package through any link to it, such as those that pnpm hoists.
      if (place.isLink() && !walk.exclusions.isIgnored(place)) {
        walk.selection.offerLink(place, why);
      }
      DiskEntry root = place.follow();
      boolean isStore = place.name().equals(".pnpm") || Leftovers.isHousekeeping(place);
      strangers =
          strangers
              || (root != null
                  && !isStore
                  && !walk.selection.holds(root)
                  && !devPackages.includes(root));
    }
    return strangers;
  }
}
