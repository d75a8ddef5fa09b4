package jpkg.internal.walker.node.graph;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.Reason.Rule;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.resolve.Resolution;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.scan.Reference;
import jpkg.internal.scan.Reference.Kind;
import jpkg.internal.scan.Script;
import jpkg.internal.walker.node.common.CallSite;
import jpkg.internal.walker.node.common.Certainty;
import jpkg.internal.walker.node.common.NodePackage;
import jpkg.internal.walker.node.common.PendingReason;
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.common.Sources;
import jpkg.internal.walker.node.common.Walk;
import jpkg.internal.walker.node.common.Work;
import jpkg.internal.walker.node.own.OwnCode;
import jpkg.internal.walker.node.packages.Dependencies;
import jpkg.internal.walker.node.packages.Packages;

/** Reads scripts, and follows each thing that they name. */
public final class ModuleGraph {
  /** An answer of the resolver that holds at run time. */
  public record Answer(Reference reference, DiskEntry file) {}

  /** A larger script is a bundle, which holds the names of what it has inlined. */
  private static final int LARGEST_SOURCE = 128 << 10;

  private final Walk walk;
  private final SourceTree tree;
  private final Packages packages;
  private final OwnCode own;
  private final Dependencies dependencies;
  private final NamedFiles named;
  private final Commands commands;
  private final Map<DiskEntry, List<Answer>> answers = new LinkedHashMap<>();

  public ModuleGraph(
      Walk walk,
      Packages packages,
      OwnCode own,
      Dependencies dependencies,
      NamedFiles named,
      Commands commands) {
    this.commands = commands;
    this.walk = walk;
    this.packages = packages;
    this.own = own;
    this.dependencies = dependencies;
    this.named = named;
    tree = walk.tree;
  }

  /** The scripts of the entry's graph, in the order found, and what their specifiers mean. */
  public Map<DiskEntry, List<Answer>> answers() {
    return answers;
  }

  public void read(Work.Script work) {
    DiskEntry file = work.file();
    DiskEntry scope = Manifests.scopeOf(file.folder());
    if (scope != null) {
      own.exclusions.shipManifest(
          scope, new PendingReason(Rule.PACKAGE, file, 0, "its package.json"));
    }
    if (work.level() == Certainty.GRAPH) {
      answers.put(file, new ArrayList<>());
    }
    boolean isOwn = tree.isOwn(file);
    boolean runs = isOwn && work.level() != Certainty.SPARE;
    if (Sources.isTooLarge(file)) {
      if (runs) {
        String cause =
            "it is larger than "
                + Sources.MAX_SCRIPT_MEBIBYTES
                + " MiB, so its imports aren't followed";
        String fix = "List what it loads in \"dependencies\" or \"assets\".";
        walk.report(
            Finding.warning(DiagnosticId.SCRIPT_TOO_LARGE, cause, fix).at(tree.shown(file)));
      }
      return;
    }
    Script script = walk.sources.read(file);
    NodePackage owner = packages.ownerOf(file);
    for (Reference reference : script.references()) {
      var site = new CallSite(file, isOwn, owner, work.level(), reference);
      switch (reference.kind()) {
        case REQUIRE, IMPORT, REQUIRE_RESOLVE, IMPORT_RESOLVE, EXCLUDE -> specifier(site);
        default -> new NamedPaths(walk, site, named, dependencies).follow();
      }
    }
    for (Reference command : runs ? script.commands() : List.<Reference>of()) {
      // Only a server has these on its PATH.
      if (tree.isServer() || command.kind() == Kind.PATH) {
        commands.needNamed(new CallSite(file, true, owner, Certainty.NAMED, command));
      }
    }
    if (runs && owner != null && file.size() <= LARGEST_SOURCE && !tree.isFrameworkOutput(file)) {
      needNamedInOptions(file, script, owner);
    }
  }

  /** Libraries load plugins by names that they are given, as loggers do their transports. */
  private void needNamedInOptions(DiskEntry file, Script script, NodePackage owner) {
    Set<String> forDevelopment = owner.manifest().table("devDependencies").keySet();
    for (String name : script.optionValues()) {
      var links = new ArrayList<DiskEntry>();
      DiskEntry root =
          forDevelopment.contains(name) ? Resolver.findPackage(owner.root(), name, links) : null;
      if (root != null) {
        dependencies.need(root, links, new PendingReason(Rule.GRAPH, file, 0, name));
      }
    }
  }

  private void specifier(CallSite site) {
    Reference reference = site.reference();
    String specifier = reference.text();
    Resolution resolution =
        Resolver.resolve(tree.manifests(), site.folder(), specifier, reference.kind().isEsm());
    if (reference.kind() == Kind.EXCLUDE) {
      if (resolution instanceof Resolution.Found found) {
        own.exclusions.keepOutOfListings(found.file());
      }
    } else if (resolution instanceof Resolution.Found found) {
      // The answer for an optional peer that stays out is dropped later.
      if (site.level() == Certainty.GRAPH && found.plain()) {
        answers
            .computeIfAbsent(site.script(), unused -> new ArrayList<>())
            .add(new Answer(reference, found.file()));
      }
      walk.add(new Work.File(site, found.file(), found.trail(), false));
    } else if (resolution instanceof Resolution.Failed failed) {
      new Unresolved(walk, site, dependencies).follow(failed.why());
    } else if (site.warns() && specifier.contains(tree.folder().path() + "/")) {
      String cause = specifier + " is an absolute path, which is looked up on the user's disk";
      walk.report(site.warning(tree, DiagnosticId.ABSOLUTE_IMPORT, cause, "Make it relative."));
    }
  }
}
