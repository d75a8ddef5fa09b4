package jpkg.internal.walker.node;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.Reason.Rule;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.resolve.Resolution;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.scan.Reference;
import jpkg.internal.scan.Reference.Manner;
import jpkg.internal.walker.node.Agenda.Stage;
import jpkg.internal.walker.node.Exclusions.Bar;
import jpkg.internal.walker.node.NodePackage.Need;
import org.jspecify.annotations.Nullable;

/** Rule 1: follows what scripts import. */
final class ModuleGraph {
  /** How sure it is that a script runs, the surest first. */
  enum Level {
    /** The entry's graph reaches it. */
    GRAPH(Stage.GRAPH),
    /** {@code scripts} names it, or the start of a computed specifier does. */
    NAMED(Stage.NAMED),
    /** It ships, so a computed name may load it. It brings no devDependency and no warning. */
    SPARE(Stage.SPARE);

    private final Stage stage;

    Level(Stage stage) {
      this.stage = stage;
    }
  }

  /** An answer of the resolver that holds at run time. */
  record Answer(String specifier, boolean esm, DiskEntry file, boolean guarded) {}

  private final Walk walk;
  private final NamedPaths paths;
  private final Map<DiskEntry, Level> levels = new HashMap<>();
  private final Map<DiskEntry, List<Answer>> graph = new LinkedHashMap<>();

  private boolean hooked;

  ModuleGraph(Walk walk) {
    this.walk = walk;
    paths = new NamedPaths(walk);
  }

  /** The scripts of the entry's graph, with what their specifiers resolve to. */
  Map<DiskEntry, List<Answer>> graph() {
    return graph;
  }

  /** Whether own code hooks the loader, and so may resolve names that Node doesn't. */
  boolean isHooked() {
    return hooked;
  }

  void visitSpare(DiskEntry file) {
    if (Sources.isScript(file.name()) || Sources.isJsx(file.name())) {
      visit(file, Level.SPARE);
    }
  }

  /** Follows what a shipped script names. */
  void visit(DiskEntry script, Level level) {
    Level known = levels.get(script);
    if ((known != null && known.compareTo(level) <= 0) || !walk.selection.holds(script)) {
      return;
    }
    levels.put(script, level);
    DiskEntry scope = Manifests.scopeOf(script.folder());
    if (scope != null) {
      walk.shipManifest(scope, new Why(Rule.PACKAGE, script, 0, "its package.json"));
    }
    if (level == Level.GRAPH) {
      graph.put(script, new ArrayList<>());
    }
    if (!Sources.isTooLarge(script)) {
      walk.sources.scanSoon(script);
      walk.agenda.add(level.stage, () -> follow(script, level));
    } else if (level != Level.SPARE && walk.packages.isOwn(script)) {
      walk.findings.warn(
          DiagnosticId.SCRIPT_TOO_LARGE,
          script,
          0,
          "it is larger than "
              + Sources.MAX_SCANNED_MEBIBYTES
              + " MiB, so its imports aren't followed",
          "List what it loads in \"dependencies\" or \"assets\".");
    }
  }

  private void follow(DiskEntry script, Level level) {
    boolean own = walk.packages.isOwn(script);
    for (Reference reference : walk.sources.references(script)) {
      var site = new Site(script, own, level, reference);
      switch (reference.kind()) {
        case REQUIRE, IMPORT, REQUIRE_RESOLVE, IMPORT_RESOLVE, EXCLUDE -> specifier(site);
        case LOADER_HOOK -> hooked |= site.warns();
        default -> paths.follow(site);
      }
    }
  }

  private void specifier(Site site) {
    Reference reference = site.reference();
    String specifier = reference.text();
    boolean esm = reference.kind().isEsm();
    Resolution resolution = Resolver.resolve(walk.manifests, site.folder(), specifier, esm);
    if (reference.kind() == Manner.EXCLUDE) {
      if (resolution instanceof Resolution.Found found) {
        walk.mustExclude.add(found.file());
      }
    } else if (resolution instanceof Resolution.Found found) {
      List<Answer> answers = site.level() == Level.GRAPH ? graph.get(site.script()) : null;
      // An optional peer that stays out is resolved, but never shipped: assembly drops its answer.
      if (answers != null && found.plain()) {
        answers.add(new Answer(specifier, esm, found.file(), reference.guarded()));
      }
      reach(site, found.file(), found.trail());
    } else if (resolution instanceof Resolution.Failed failed) {
      new Unresolved(walk, site).handle(failed.why());
    } else if (site.warns() && specifier.contains(walk.folder.path() + "/")) {
      site.warn(
          walk,
          DiagnosticId.ABSOLUTE_IMPORT,
          specifier + " is an absolute path, which is looked up on the user's disk",
          "Make it relative.");
    }
  }

  /** Ships a file that a script names, with the links and manifests on the way to it. */
  void reach(Site site, DiskEntry file, List<DiskEntry> trail) {
    for (DiskEntry link : trail) {
      walk.packages.linkedBy(link);
    }
    NodePackage wanted = walk.packages.ownerOf(file);
    if (wanted == null || wanted.reached || bringsAnyPackage(site, wanted)) {
      ship(site, file, trail, wanted);
    } else if (!site.own() || isVisibleFromRoot(site, wanted)) {
      walk.dependencies.unlessForDevelopment(wanted, () -> ship(site, file, trail, wanted));
      if (site.level() == Level.GRAPH && !site.reference().guarded()) {
        walk.agenda.add(Stage.LAST, () -> notePeerLeftOut(site, wanted));
      }
    }
  }

  private boolean bringsAnyPackage(Site site, NodePackage wanted) {
    if (site.own()) {
      return site.level() != Level.SPARE;
    }
    NodePackage asker = walk.packages.ownerOf(site.script());
    Need need =
        asker == null ? null : asker.needs.get(Resolver.packageName(site.reference().text()));
    return need == null
        ? site.level() == Level.GRAPH && !site.reference().guarded() && !wanted.own
        : need != Need.OPTIONAL_PEER;
  }

  /**
   * An example or a website in a subfolder has a node_modules of its own, which is not the app's.
   */
  private boolean isVisibleFromRoot(Site site, NodePackage wanted) {
    String specifier = site.reference().text();
    DiskEntry home = walk.homeOf(site.script());
    boolean bare = !Resolver.isRelative(specifier) && !specifier.startsWith("#");
    String name = bare ? Resolver.packageName(specifier) : wanted.installedName();
    return Resolver.findPackage(home, name, new ArrayList<>()) == wanted.root;
  }

  private void notePeerLeftOut(Site site, NodePackage peer) {
    if (!peer.reached) {
      walk.findings.add(
          Finding.note(
                  DiagnosticId.OPTIONAL_PEER_LEFT_OUT,
                  "it can use "
                      + peer.name()
                      + ", which is installed for development and doesn't ship",
                  "If the app needs it, add it to \"dependencies\".")
              .at(walk.findings.shown(walk.homeOf(site.script()))));
    }
  }

  private void ship(Site site, DiskEntry file, List<DiskEntry> trail, @Nullable NodePackage owner) {
    Bar bar =
        walk.exclusions.ignoresALink(trail)
            ? Bar.IGNORED
            : walk.selection.holds(file) ? null : walk.exclusions.ofNamed(file);
    if (bar != null) {
      walk.leftOut.barred(site, file, bar, () -> ship(site, file, trail, owner));
      return;
    }
    Why why = site.why();
    walk.selection.add(file, why);
    for (DiskEntry step : trail) {
      if (step.isLink() || !walk.exclusions.isIgnored(step)) {
        walk.selection.add(step, why);
      }
      if (step.name().equals("package.json")) {
        walk.shipManifest(step.folder(), why);
      }
    }
    site.keepWayVisible(walk.selection);
    if (owner != null) {
      walk.dependencies.reach(owner, file);
    }
    Manner kind = site.reference().kind();
    if (Sources.isJsx(file.name())) {
      visit(file, site.level() == Level.GRAPH ? Level.NAMED : site.level());
    } else if (Sources.isScript(
        file, kind == Manner.REQUIRE || kind == Manner.IMPORT || kind == Manner.RUN)) {
      visit(file, kind == Manner.READ ? Level.SPARE : site.level());
    }
  }
}
