package jpkg.internal.walker.node;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import jpkg.internal.model.node.Project;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;

/** The state of one walk, which its rules share. */
final class Walk {
  final Project project;
  final DiskEntry folder;
  final DiskEntry configFolder;
  final DiskEntry entry;
  final Manifests manifests;
  final Background background;
  final Agenda agenda = new Agenda();
  final Findings findings;
  final Selection selection;
  final Packages packages;
  final Sources sources;
  final Exclusions exclusions;
  final ModuleGraph modules;
  final Dependencies dependencies;
  final ConfiguredFiles configured;
  final LeftOut leftOut;

  /** The files that a {@code must-exclude} hint keeps out of listings. */
  final Set<DiskEntry> mustExclude = new HashSet<>();

  /** The folders that rule 3 has covered. */
  final Set<DiskEntry> listedFolders = new HashSet<>();

  /** The entries of node_modules/.bin that ship, and what each is to link to. */
  final Map<DiskEntry, DiskEntry> commandPrograms = new HashMap<>();

  private final Map<DiskEntry, OwnRules> ownRules = new HashMap<>();

  Walk(
      Project project,
      WalkOptions options,
      DiskEntry folder,
      DiskEntry entry,
      Manifests manifests,
      Background background) {
    this.project = project;
    this.folder = folder;
    this.entry = entry;
    this.manifests = manifests;
    this.background = background;
    configFolder = Objects.requireNonNullElse(folder.locate(project.config().folder()), folder);
    findings = new Findings(folder, configFolder, project.config().rules().file());
    selection = new Selection(entry.folder());
    packages = new Packages(folder, manifests);
    sources = new Sources(background, findings);
    exclusions =
        new Exclusions(this, project.config().ignore(), new Outputs(folder, options.outputs()));
    modules = new ModuleGraph(this);
    dependencies = new Dependencies(this);
    configured = new ConfiguredFiles(this);
    leftOut = new LeftOut(this);
  }

  /** Ships a folder's package.json, and says whether there is one that ships. */
  boolean shipManifest(DiskEntry packageFolder, Why why) {
    DiskEntry file = Manifests.fileIn(packageFolder);
    if (file == null || selection.holds(file)) {
      return file != null;
    }
    boolean ships = exclusions.of(file, true) == null;
    if (ships) {
      selection.addThrough(file, why);
    }
    return ships;
  }

  /** The folder of a script's package or, outside all packages, its own. */
  DiskEntry homeOf(DiskEntry script) {
    NodePackage owner = packages.ownerOf(script);
    DiskEntry home = owner != null ? owner.root : Manifests.scopeOf(script.folder());
    return home != null ? home : script.folder();
  }

  /** The scripts through which a package of own code is entered. */
  List<DiskEntry> entriesOf(NodePackage own) {
    if (own.root == folder) {
      return folder.contains(entry) ? List.of(entry) : List.of();
    }
    return EntryPoints.of(own, manifests);
  }

  OwnRules rulesOf(DiskEntry home) {
    OwnRules rules = ownRules.get(home);
    if (rules == null) {
      NodePackage owner = packages.ownerOf(home);
      var entries = new ArrayList<DiskEntry>();
      if (owner != null && owner.root == home) {
        entries.addAll(entriesOf(owner));
        // A command in bin/ often leads to a "main" in an ignored dist/.
        entries.addAll(home == folder ? EntryPoints.main(owner, manifests) : List.of());
      }
      rules = new OwnRules(home, entries, manifests, findings);
      ownRules.put(home, rules);
    }
    return rules;
  }

  DiskEntry repositoryOf(DiskEntry home) {
    return OwnRules.repositoryOf(home, manifests);
  }
}
