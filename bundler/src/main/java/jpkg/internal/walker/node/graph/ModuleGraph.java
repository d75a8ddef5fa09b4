package jpkg.internal.walker.node.graph;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Resolution;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.scan.Reference;
import jpkg.internal.scan.Reference.Kind;
import jpkg.internal.walker.node.common.Background;
import jpkg.internal.walker.node.common.CallSite;
import jpkg.internal.walker.node.common.Certainty;
import jpkg.internal.walker.node.common.Lead;
import jpkg.internal.walker.node.common.NodePackage;
import jpkg.internal.walker.node.common.PossibleWarning;
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.graph.Imports.Answer;
import org.jspecify.annotations.Nullable;

/** Rule 1: reads scripts, and gives a lead for each thing that they name. */
public final class ModuleGraph {
  private final SourceTree tree;
  private final Sources sources;
  private final Map<DiskEntry, Certainty> levels = new HashMap<>();
  private final Map<DiskEntry, List<Answer>> graph = new LinkedHashMap<>();
  private boolean hooked;

  public ModuleGraph(SourceTree tree, Background background) {
    this.tree = tree;
    sources = new Sources(background, tree);
  }

  public Imports result() {
    return new Imports(Collections.unmodifiableMap(graph), sources.patched(), hooked);
  }

  public List<Lead> patch(Lead.Patches patches) {
    return sources.patch(patches);
  }

  /** Takes a script in, and says whether it is new at this level, and so is to be followed. */
  public boolean enter(DiskEntry script, Certainty level) {
    Certainty known = levels.get(script);
    if (known != null && known.compareTo(level) <= 0) {
      return false;
    }
    levels.put(script, level);
    if (level == Certainty.GRAPH) {
      graph.put(script, new ArrayList<>());
    }
    if (!Sources.isTooLarge(script)) {
      sources.scanSoon(script);
    }
    return true;
  }

  public List<Lead> follow(DiskEntry script, @Nullable NodePackage owner, Certainty level) {
    boolean own = tree.isOwn(script);
    if (Sources.isTooLarge(script)) {
      var warning =
          Finding.warning(
              DiagnosticId.SCRIPT_TOO_LARGE,
              "it is larger than "
                  + Sources.MAX_SCANNED_MEBIBYTES
                  + " MiB, so its imports aren't followed",
              "List what it loads in \"dependencies\" or \"assets\".");
      return own && level != Certainty.SPARE
          ? List.of(new Lead.Report(warning.at(tree.shown(script))))
          : List.of();
    }
    var leads = new ArrayList<Lead>();
    for (Reference reference : sources.references(script)) {
      var site = new CallSite(script, own, owner, level, reference);
      switch (reference.kind()) {
        case REQUIRE, IMPORT, REQUIRE_RESOLVE, IMPORT_RESOLVE, EXCLUDE ->
            leads.addAll(specifier(site));
        case PRIVATE_KEY -> leads.add(new Lead.ForReview(new PossibleWarning.KeyInScript(site)));
        case LOADER_HOOK -> hooked |= site.warns();
        default -> leads.addAll(new NamedPaths(tree, site).leads());
      }
    }
    return leads;
  }

  private List<Lead> specifier(CallSite site) {
    Reference reference = site.reference();
    String specifier = reference.text();
    boolean esm = reference.kind().isEsm();
    Resolution resolution = Resolver.resolve(tree.manifests(), site.folder(), specifier, esm);
    if (reference.kind() == Kind.EXCLUDE) {
      return resolution instanceof Resolution.Found found
          ? List.of(new Lead.Unwanted(found.file()))
          : List.of();
    } else if (resolution instanceof Resolution.Found found) {
      List<Answer> answers = site.level() == Certainty.GRAPH ? graph.get(site.script()) : null;
      // An optional peer that stays out is resolved, but never shipped: its answer is dropped
      // later.
      if (answers != null && found.plain()) {
        answers.add(new Answer(specifier, esm, found.file(), reference.guarded()));
      }
      return List.of(new Lead.NamedFile(site, found.file(), found.trail(), false));
    } else if (resolution instanceof Resolution.Failed failed) {
      return new Unresolved(tree, site).leads(failed.why());
    } else if (site.warns() && specifier.contains(tree.folder().path() + "/")) {
      return List.of(
          new Lead.Report(
              site.warning(
                  tree,
                  DiagnosticId.ABSOLUTE_IMPORT,
                  specifier + " is an absolute path, which is looked up on the user's disk",
                  "Make it relative.")));
    }
    return List.of();
  }
}
