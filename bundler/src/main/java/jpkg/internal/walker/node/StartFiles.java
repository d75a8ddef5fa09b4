package jpkg.internal.walker.node;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jpkg.internal.model.Reason;
import jpkg.internal.model.node.FrameworkOutput;
import jpkg.internal.model.node.Step;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.InstalledCommand;
import jpkg.internal.resolve.Resolution;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.scan.PathAction;
import jpkg.internal.scan.Reference;
import jpkg.internal.scan.Reference.Kind;
import jpkg.internal.scan.Timing;
import jpkg.internal.vfs.SlashPaths;
import jpkg.internal.walker.node.common.CallSite;
import jpkg.internal.walker.node.common.Certainty;
import jpkg.internal.walker.node.common.FileKinds;
import jpkg.internal.walker.node.common.NodePackage;
import jpkg.internal.walker.node.common.PendingReason;
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.common.Walk;
import jpkg.internal.walker.node.common.Work;
import jpkg.internal.walker.node.graph.Commands;
import jpkg.internal.walker.node.own.AppPaths;
import jpkg.internal.walker.node.own.OwnCode;
import jpkg.internal.walker.node.packages.Dependencies;
import jpkg.internal.walker.node.packages.Packages;
import org.jspecify.annotations.Nullable;

/**
 * What a start command needs beside its entry: the scripts that it names, and a server's
 * surroundings.
 */
final class StartFiles {
  private final Walk walk;
  private final SourceTree tree;
  private final Packages packages;
  private final NodePackage app;
  private final OwnCode own;
  private final Commands commands;
  private final @Nullable FrameworkFiles framework;
  private final IdentityHashMap<Step, Map<String, DiskEntry>> preloads = new IdentityHashMap<>();
  private final IdentityHashMap<Step, Link> links = new IdentityHashMap<>();
  private final Set<DiskEntry> neighbours = new HashSet<>();
  private boolean namesScripts;

  /** The path by which a step's script is started. If it {@code isNew}, the disk lacks it. */
  record Link(Path path, boolean isNew) {}

  StartFiles(
      Walk walk, Packages packages, OwnCode own, Dependencies dependencies, Commands commands) {
    this.walk = walk;
    this.packages = packages;
    this.own = own;
    this.commands = commands;
    tree = walk.tree;
    app = packages.at(tree.folder());
    FrameworkOutput built = tree.framework();
    framework = built == null ? null : new FrameworkFiles(walk, built, own, dependencies);
  }

  /** The scripts that run before a step's own, by the flag that names each. */
  Map<String, DiskEntry> preloadsOf(Step step) {
    return preloads.getOrDefault(step, Map.of());
  }

  @Nullable Link linkOf(Step step) {
    return links.get(step);
  }

  /** Whether other code runs before the app's own, and may change what its names mean. */
  boolean mayHookLoader() {
    return namesScripts;
  }

  void ship() {
    for (SourceTree.Start start : tree.starts()) {
      shipPreloads(start);
      shipArguments(start);
      shipLink(start);
    }
    if (framework != null) {
      framework.ship();
    }
  }

  private void shipPreloads(SourceTree.Start start) {
    for (String flag : start.step().preloadFlags()) {
      Kind kind = flag.startsWith("--require=") ? Kind.REQUIRE : Kind.IMPORT;
      String name = flag.split("=", 2)[1];
      Work.File named = resolve(start, start.folder(), kind, name);
      // What --options names counts from the project.
      named = named != null ? named : resolve(start, tree.folder(), kind, name);
      if (named != null) {
        preloads.computeIfAbsent(start.step(), step -> new HashMap<>()).put(flag, named.file());
        shipScript(named);
      }
    }
  }

  private void shipArguments(SourceTree.Start start) {
    for (String argument : start.step().arguments()) {
      Work.File named =
          resolve(start, start.folder(), Kind.RUN, "./" + SlashPaths.ofWritten(argument));
      if (named != null
          && (FileKinds.isScript(named.file().name()) || FileKinds.isJsx(named.file().name()))) {
        if (!own.ignored.isOperators(named.file())) {
          own.declareOutput(named.file());
        }
        shipScript(named);
      } else if (!tree.isOwn(start.script().file())) {
        // As in dotenv -- tsx app.ts
        commands.needNamed(siteOf(start, Kind.RUN, argument));
      }
    }
  }

  private void shipLink(SourceTree.Start start) {
    Path path = start.step().link();
    DiskEntry script = start.script().file();
    if (path == null || path.equals(script.path())) {
      return;
    }
    String name = String.valueOf(path.getFileName());
    DiskEntry folder = tree.folder().locate(path.resolveSibling(""));
    DiskEntry present = folder == null ? null : folder.child(name);
    var why = new PendingReason(Reason.Rule.ENTRY, null, 0, "");
    if (present != null && present.folder().name().equals(InstalledCommand.FOLDER)) {
      walk.selection.addCommand(present, script, why);
      links.put(start.step(), new Link(path, false));
    } else if (present != null && present.follow() == script) {
      walk.selection.addThrough(present, why);
      links.put(start.step(), new Link(path, false));
    } else if (!path.equals(start.step().entry())) {
      // Another file may have the command's name.
      String place = script.folder().similarChild(name) == null ? name : ".commands/" + name;
      links.put(start.step(), new Link(script.folder().path().resolve(place), true));
    }
  }

  /** Ships what a server names by strings that only all of its scripts together give a meaning. */
  void shipNamedByStrings() {
    if (framework != null) {
      framework.needNamedPackages(packages.at(tree.app()));
    }
    if (!tree.isServer() || walk.bounds.apply()) {
      return;
    }
    DiskEntry repository = tree.repositoryOf(app.root());
    for (AppPaths.Use use : own.ignored.paths.uses()) {
      DiskEntry entry = use.entry();
      // Such as a client's folder in a workspace, which a path from the working folder leads to.
      boolean liesBeside =
          repository.contains(entry) && !app.root().contains(entry) && !entry.contains(app.root());
      boolean isRead = use.action() == PathAction.READ || use.action() == PathAction.PASS;
      if (liesBeside
          && isRead
          && !use.isGuess()
          && use.absent() == null
          && walk.levelOf(use.script()) != Certainty.SPARE
          && neighbours.add(entry)) {
        var reference =
            new Reference(
                Kind.READ, use.script().folder().pathTo(entry), use.line(), true, Timing.LATER);
        var site = new CallSite(use.script(), true, app, Certainty.NAMED, reference);
        walk.add(
            entry.isFolder()
                ? new Work.Folder(site, entry, List.of(), "")
                : new Work.File(site, entry, List.of(), false));
      }
    }
  }

  private void shipScript(Work.File named) {
    namesScripts = true;
    walk.add(named);
  }

  private CallSite siteOf(SourceTree.Start start, Kind kind, String name) {
    return new CallSite(
        start.script().file(), true, app, Certainty.GRAPH, Reference.of(kind, name));
  }

  private Work.@Nullable File resolve(
      SourceTree.Start start, DiskEntry from, Kind kind, String name) {
    return Resolver.resolve(tree.manifests(), from, name, kind.isEsm())
            instanceof Resolution.Found found
        ? new Work.File(siteOf(start, kind, name), found.file(), found.trail(), false)
        : null;
  }
}
