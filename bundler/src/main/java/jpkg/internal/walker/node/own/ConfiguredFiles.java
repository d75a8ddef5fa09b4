package jpkg.internal.walker.node.own;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.glob.Glob;
import jpkg.internal.glob.GlobList;
import jpkg.internal.model.Reason.Rule;
import jpkg.internal.model.node.Configuration;
import jpkg.internal.model.node.PackageRules;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.walker.node.common.Exclusion;
import jpkg.internal.walker.node.common.Lead;
import jpkg.internal.walker.node.common.NodePackage;
import jpkg.internal.walker.node.common.PendingReason;
import jpkg.internal.walker.node.common.PossibleWarning;
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.common.Stage;
import org.jspecify.annotations.Nullable;

/** Rule 4, and the rest of what pkg's configuration says about files. */
final class ConfiguredFiles {
  private final SourceTree tree;
  private final Exclusions exclusions;
  private final Lister lister;
  private final OwnFiles ownFiles;
  private final Configuration config;
  private final Set<DiskEntry> assets = new HashSet<>();
  private final Set<DiskEntry> scripts = new HashSet<>();

  ConfiguredFiles(SourceTree tree, Exclusions exclusions, Lister lister, OwnFiles ownFiles) {
    this.tree = tree;
    this.exclusions = exclusions;
    this.lister = lister;
    this.ownFiles = ownFiles;
    config = tree.project().config();
  }

  /** The files that {@code assets} names and {@code scripts} doesn't. */
  Set<DiskEntry> assets() {
    var only = new HashSet<>(assets);
    only.removeAll(scripts);
    return only;
  }

  /** The rules for a package that has just been reached, before any of it is scanned. */
  List<Lead> of(NodePackage reached, DiskEntry from) {
    if (reached.root() == tree.folder()) {
      var leads = new ArrayList<>(apply(config.rules(), tree.configFolder(), from, true));
      leads.addAll(standIn(from));
      return leads;
    }
    PackageRules rules = config.dictionary(reached.name());
    boolean byUser = rules != null || reached.own();
    if (rules == null) {
      String file = tree.shown(reached.root()) + "/" + PackageJson.FILE_NAME;
      rules = config.rulesOfDependency(reached.manifest(), reached.root().path(), file);
    }
    return rules == null ? List.of() : apply(rules, reached.root(), from, byUser);
  }

  /** A config file may have {@code files} and {@code dependencies}, which add to the app's. */
  private List<Lead> standIn(DiskEntry from) {
    PackageJson wrapper = config.wrapper();
    if (wrapper == null
        || config.file().equals(tree.folder().path().resolve(PackageJson.FILE_NAME))) {
      return List.of();
    }
    DiskEntry folder = tree.configFolder();
    var declared = new Lead.Declared(folder, NodePackage.needsOf(wrapper), from);
    GlobList files = config.filesOf(wrapper, folder.path(), config.rules().file());
    return files == null
        ? List.of(declared)
        : List.of(
            declared, new Lead.Later(Stage.OWN_FILES, () -> ownFiles.listed(folder, files, from)));
  }

  private List<Lead> apply(PackageRules rules, DiskEntry folder, DiskEntry from, boolean byUser) {
    var leads = new ArrayList<Lead>();
    leads.add(new Lead.Patches(rules, folder, byUser));
    config.hooks().log(rules, folder.path()).forEach(logged -> leads.add(new Lead.Report(logged)));
    // Unless a patch makes a dependency look beside the executable, it finds its files packed.
    if (byUser || !rules.patches().isEmpty()) {
      for (PackageRules.DeployFile file : rules.deployFiles()) {
        var warning =
            Finding.warning(
                DiagnosticId.DEPLOY_FILE,
                "\"deployFiles\" asks for "
                    + file.from()
                    + " beside the executable, and nothing copies it",
                "Distribute it there, as " + file.to() + ".");
        leads.add(new Lead.Report(warning.at(rules.file())));
      }
    }
    leads.add(new Lead.Later(Stage.CONFIG, () -> list(rules, true, folder, from, byUser)));
    leads.add(new Lead.Later(Stage.CONFIG, () -> list(rules, false, folder, from, byUser)));
    return leads;
  }

  private List<Lead> list(
      PackageRules rules, boolean asAssets, DiskEntry folder, DiskEntry from, boolean byUser) {
    var leads = new ArrayList<Lead>();
    GlobList list = asAssets ? rules.assets() : rules.scripts();
    for (Glob glob : list.included()) {
      var filter =
          new GlobFilter(glob, list, asAssets) {
            @Override
            public boolean accepts(DiskEntry entry, String path) {
              boolean accepted = super.accepts(entry, path) && (byUser || !tree.isOwn(entry));
              if (accepted && asAssets && byUser && spellsOut(glob, entry, path)) {
                exclusions.allow(entry);
              }
              return accepted;
            }

            @Override
            public @Nullable PossibleWarning barred(DiskEntry entry, Exclusion exclusion) {
              return exclusion == Exclusion.SECRET ? secretLeftOut(entry, glob, rules) : null;
            }
          };
      var why = new PendingReason(Rule.CONFIG, from, 0, glob.toString());
      leads.addAll(
          lister.listing(folder, why, filter, file -> shipped(file, asAssets)).matches(glob, list));
    }
    return leads;
  }

  private static boolean spellsOut(Glob glob, DiskEntry entry, String path) {
    return entry.isFolder()
        ? glob.bases().stream().anyMatch(base -> (base + "/").startsWith(path + "/"))
        : glob.names(path);
  }

  private List<Lead> shipped(DiskEntry file, boolean asAsset) {
    (asAsset ? assets : scripts).add(file);
    return asAsset ? List.of() : List.of(new Lead.ConfiguredScript(file));
  }

  private PossibleWarning secretLeftOut(DiskEntry secret, Glob glob, PackageRules rules) {
    var warning =
        Finding.warning(
            DiagnosticId.LEFT_OUT,
            glob
                + " matches "
                + tree.shown(secret)
                + ", which is left out since "
                + Exclusion.SECRET.clause,
            tree.adviceToShip("assets", secret) + " If it should stay out, add it to \"ignore\".");
    return new PossibleWarning.UnlessShipped(secret, warning.at(rules.file()));
  }
}
