package jpkg.internal.walker.node.own;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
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
import jpkg.internal.walker.node.common.Exclusion;
import jpkg.internal.walker.node.common.NodePackage;
import jpkg.internal.walker.node.common.PendingReason;
import jpkg.internal.walker.node.common.PossibleWarning;
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.common.Walk;
import jpkg.internal.walker.node.common.Work;
import org.jspecify.annotations.Nullable;

/** What pkg's configuration says about files. */
public final class ConfiguredFiles {
  private final Walk walk;
  private final SourceTree tree;
  private final Listing.Context listings;
  private final OwnFiles ownFiles;
  private final Configuration config;
  private final Set<DiskEntry> assets = new HashSet<>();
  private final Set<DiskEntry> scripts = new HashSet<>();

  ConfiguredFiles(Listing.Context listings, OwnFiles ownFiles) {
    this.listings = listings;
    this.ownFiles = ownFiles;
    walk = listings.walk();
    tree = walk.tree;
    config = tree.project().config();
  }

  /** The files that {@code assets} names and {@code scripts} doesn't. */
  public Set<DiskEntry> assets() {
    var only = new HashSet<>(assets);
    only.removeAll(scripts);
    return only;
  }

  /** Applies the rules for a package that has just been reached, before any of it is read. */
  void enter(NodePackage reached, DiskEntry from) {
    if (reached.root() == tree.folder()) {
      apply(new Work.Configured(config.rules(), tree.configFolder(), from, true));
      return;
    }
    PackageRules rules = config.dictionary(reached.name());
    boolean byUser = rules != null || reached.own();
    if (rules == null) {
      String file = tree.shown(reached.root()) + "/" + PackageJson.FILE_NAME;
      rules = config.rulesOfDependency(reached.manifest(), reached.root().path(), file);
    }
    if (rules != null) {
      apply(new Work.Configured(rules, reached.root(), from, byUser));
    }
  }

  /** A config file in the form of a package.json: its files and dependencies add to the app's. */
  public @Nullable PackageJson standIn() {
    return config.file().equals(tree.folder().path().resolve(PackageJson.FILE_NAME))
        ? null
        : config.wrapper();
  }

  public void shipFilesOf(PackageJson standIn, DiskEntry from) {
    GlobList files = config.filesOf(standIn, tree.configFolder().path(), config.rules().file());
    if (files != null) {
      ownFiles.shipListed(tree.configFolder(), files, from);
    }
  }

  private void apply(Work.Configured configured) {
    PackageRules rules = configured.rules();
    rules.patches().forEach((path, steps) -> patch(configured, path, steps));
    config.hooks().log(rules, configured.folder().path()).forEach(walk::report);
    // Unless a patch makes a dependency look beside the executable, it finds its files packed.
    if (configured.byUser() || !rules.patches().isEmpty()) {
      for (PackageRules.DeployFile file : rules.deployFiles()) {
        String cause =
            "\"deployFiles\" asks for "
                + file.from()
                + " beside the executable, and nothing copies it";
        String fix = "Distribute it there, as " + file.to() + ".";
        walk.report(
            Finding.warning(DiagnosticId.DEPLOY_FILE, cause, fix)
                .at(rules.file())
                .naming(configured.folder().path().toString()));
      }
    }
    walk.add(configured);
  }

  /** Warns of a patch that the user wrote and that doesn't fit. */
  private void patch(Work.Configured configured, String path, List<Patch> steps) {
    DiskEntry file = configured.folder().find(path);
    String cause = null;
    if (file == null || !file.isFile()) {
      cause = "\"patches\" names " + path + ", which doesn't exist";
    } else if (configured.byUser() || configured.folder().contains(file)) {
      // A dependency has no say over the files of others.
      Patch unfit = walk.sources.patch(file, steps);
      cause =
          unfit == null
              ? null
              : "a patch for " + path + " finds no " + unfit.from().lines().findFirst().orElse("");
    }
    if (configured.byUser() && cause != null) {
      walk.report(
          Finding.warning(DiagnosticId.UNMATCHED_PATCH, cause, "Update the patch, or remove it.")
              .at(configured.rules().file()));
    }
  }

  /** Ships what {@code assets} and {@code scripts} name, and returns the latter. */
  public List<DiskEntry> ship(Work.Configured configured) {
    var found = new ArrayList<DiskEntry>();
    list(configured, true, assets::add);
    list(configured, false, found::add);
    scripts.addAll(found);
    return found;
  }

  private void list(Work.Configured configured, boolean asAssets, Consumer<DiskEntry> onFile) {
    PackageRules rules = configured.rules();
    GlobList list = asAssets ? rules.assets() : rules.scripts();
    for (Glob glob : list.included()) {
      var filter =
          new GlobFilter(glob, list, asAssets) {
            @Override
            public boolean accepts(DiskEntry entry, String path) {
              boolean accepted =
                  super.accepts(entry, path) && (configured.byUser() || !tree.isOwn(entry));
              if (accepted && asAssets && configured.byUser() && spellsOut(glob, entry, path)) {
                listings.exclusions().allow(entry);
              }
              return accepted;
            }

            @Override
            public void barred(DiskEntry entry, Exclusion exclusion) {
              if (exclusion == Exclusion.SECRET) {
                walk.doubt(secretLeftOut(entry, glob, rules));
              }
            }
          };
      var why = new PendingReason(Rule.CONFIG, configured.from(), 0, glob.toString());
      listings.listing(configured.folder(), why, filter, onFile).shipMatches(glob, list);
    }
  }

  private static boolean spellsOut(Glob glob, DiskEntry entry, String path) {
    return entry.isFolder()
        ? glob.bases().stream().anyMatch(base -> (base + "/").startsWith(path + "/"))
        : glob.names(path);
  }

  private PossibleWarning secretLeftOut(DiskEntry secret, Glob glob, PackageRules rules) {
    String cause =
        glob
            + " matches "
            + tree.shown(secret)
            + ", which is left out since "
            + Exclusion.SECRET.clause;
    String fix =
        tree.adviceToShip("assets", secret) + " If it should stay out, add it to \"ignore\".";
    return new PossibleWarning.UnlessShipped(
        secret,
        Finding.warning(DiagnosticId.LEFT_OUT, cause, fix)
            .at(rules.file())
            .naming(tree.shown(secret)));
  }
}
