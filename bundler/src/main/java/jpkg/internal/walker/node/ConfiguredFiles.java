package jpkg.internal.walker.node;

import java.util.HashSet;
import java.util.Set;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.glob.Glob;
import jpkg.internal.glob.GlobList;
import jpkg.internal.model.Reason.Rule;
import jpkg.internal.model.node.Configuration;
import jpkg.internal.model.node.PackageRules;
import jpkg.internal.model.node.Patch;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.walker.node.Agenda.Stage;
import jpkg.internal.walker.node.Exclusions.Bar;

/** Rule 4, and the rest of what pkg's configuration says about files. */
final class ConfiguredFiles {
  private final Walk walk;
  private final Configuration config;
  private final Set<DiskEntry> assets = new HashSet<>();
  private final Set<DiskEntry> scripts = new HashSet<>();

  ConfiguredFiles(Walk walk) {
    this.walk = walk;
    config = walk.project.config();
  }

  /** The files that {@code assets} names and {@code scripts} doesn't. */
  Set<DiskEntry> assets() {
    var only = new HashSet<>(assets);
    only.removeAll(scripts);
    return only;
  }

  /** Applies the rules for a package that has just been reached, before any of it is scanned. */
  void apply(NodePackage reached, DiskEntry from) {
    if (reached.root == walk.folder) {
      apply(config.rules(), walk.configFolder, from, true);
      applyStandIn(reached, from);
      return;
    }
    PackageRules rules = config.dictionary(reached.name());
    boolean byUser = rules != null || reached.own;
    if (rules == null) {
      String file = walk.findings.shown(reached.root) + "/" + PackageJson.FILE_NAME;
      rules = config.rulesOfDependency(reached.manifest, reached.root.path(), file);
    }
    if (rules != null) {
      apply(rules, reached.root, from, byUser);
    }
  }

  /** A config file may have {@code files} and {@code dependencies}, which add to the app's. */
  private void applyStandIn(NodePackage app, DiskEntry from) {
    PackageJson wrapper = config.wrapper();
    if (wrapper == null || config.file().equals(app.root.path().resolve(PackageJson.FILE_NAME))) {
      return;
    }
    DiskEntry folder = walk.configFolder;
    walk.agenda.add(
        Stage.PACKAGES, () -> walk.dependencies.follow(folder, NodePackage.needsOf(wrapper), from));
    GlobList files = config.filesOf(wrapper, folder.path(), config.rules().file());
    if (files != null) {
      walk.agenda.add(
          Stage.OWN_FILES, () -> new OwnFiles(walk, app, from).shipListed(folder, files));
    }
  }

  private void apply(PackageRules rules, DiskEntry folder, DiskEntry from, boolean byUser) {
    patch(rules, folder, byUser);
    config.hooks().log(rules, folder.path()).forEach(walk.findings::add);
    // Unless a patch makes a dependency look beside the executable, it finds its files packed.
    if (byUser || !rules.patches().isEmpty()) {
      for (PackageRules.DeployFile file : rules.deployFiles()) {
        walk.findings.add(
            Finding.warning(
                    DiagnosticId.DEPLOY_FILE,
                    "\"deployFiles\" asks for "
                        + file.from()
                        + " beside the executable, and nothing copies it",
                    "Distribute it there, as " + file.to() + ".")
                .at(rules.file()));
      }
    }
    walk.agenda.add(Stage.CONFIG, () -> ship(rules, true, folder, from, byUser));
    walk.agenda.add(Stage.CONFIG, () -> ship(rules, false, folder, from, byUser));
  }

  private void patch(PackageRules rules, DiskEntry folder, boolean byUser) {
    rules
        .patches()
        .forEach(
            (path, steps) -> {
              DiskEntry file = folder.find(path);
              boolean exists = file != null && file.isFile();
              // A dependency has no say over the files of others.
              Patch unfit =
                  file != null && exists && (byUser || folder.contains(file))
                      ? walk.sources.patch(file, steps)
                      : null;
              if (byUser && (!exists || unfit != null)) {
                String cause =
                    unfit == null
                        ? "\"patches\" names " + path + ", which doesn't exist"
                        : "a patch for "
                            + path
                            + " finds no "
                            + unfit.from().lines().findFirst().orElse("");
                walk.findings.add(
                    Finding.warning(
                            DiagnosticId.UNMATCHED_PATCH, cause, "Update the patch, or remove it.")
                        .at(rules.file()));
              }
            });
  }

  private void ship(
      PackageRules rules, boolean asAssets, DiskEntry folder, DiskEntry from, boolean byUser) {
    GlobList list = asAssets ? rules.assets() : rules.scripts();
    for (Glob glob : list.included()) {
      var filter =
          new GlobFilter(glob, list, asAssets) {
            @Override
            public boolean accepts(DiskEntry entry, String path) {
              boolean accepted =
                  super.accepts(entry, path) && (byUser || !walk.packages.isOwn(entry));
              if (accepted && asAssets && byUser && spellsOut(glob, entry, path)) {
                walk.exclusions.allow(entry);
              }
              return accepted;
            }

            @Override
            public void barred(DiskEntry entry, Bar bar) {
              if (bar == Bar.SECRET) {
                walk.agenda.add(Stage.LAST, () -> reportSecret(entry, glob, rules));
              }
            }
          };
      var why = new Why(Rule.CONFIG, from, 0, glob.toString());
      new Listing(walk, folder, why, filter, file -> shipped(file, asAssets))
          .addMatches(glob, list);
    }
  }

  private static boolean spellsOut(Glob glob, DiskEntry entry, String path) {
    return entry.isFolder()
        ? glob.bases().stream().anyMatch(base -> (base + "/").startsWith(path + "/"))
        : glob.names(path);
  }

  private void shipped(DiskEntry file, boolean asAsset) {
    NodePackage owner = walk.packages.ownerOf(file);
    if (asAsset) {
      assets.add(file);
      return;
    }
    scripts.add(file);
    if (owner != null) {
      walk.dependencies.reach(owner, file);
    }
    if (Sources.isScript(file, true)) {
      walk.modules.visit(file, ModuleGraph.Level.NAMED);
    }
  }

  private void reportSecret(DiskEntry secret, Glob glob, PackageRules rules) {
    if (!walk.selection.holds(secret)) {
      walk.findings.add(
          Finding.warning(
                  DiagnosticId.LEFT_OUT,
                  glob
                      + " matches "
                      + walk.findings.shown(secret)
                      + ", which is left out since "
                      + Bar.SECRET.clause,
                  walk.findings.adviceToShip("assets", secret)
                      + " If it should stay out, add it to \"ignore\".")
              .at(rules.file()));
    }
  }
}
