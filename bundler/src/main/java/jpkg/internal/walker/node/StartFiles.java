package jpkg.internal.walker.node;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jpkg.internal.model.node.FrameworkOutput;
import jpkg.internal.model.node.StartCommand;
import jpkg.internal.resolve.DiskEntry;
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
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.common.Walk;
import jpkg.internal.walker.node.common.Work;
import jpkg.internal.walker.node.own.AppPaths;
import jpkg.internal.walker.node.own.OwnCode;
import jpkg.internal.walker.node.packages.Dependencies;
import org.jspecify.annotations.Nullable;

/**
 * What a start command needs beside its entry: the scripts that it names, and a server's
 * surroundings.
 */
final class StartFiles {
  private final Walk walk;
  private final SourceTree tree;
  private final NodePackage app;
  private final OwnCode own;
  private final @Nullable FrameworkFiles framework;
  private final Map<String, DiskEntry> preloads = new LinkedHashMap<>();
  private final Set<DiskEntry> neighbours = new HashSet<>();
  private boolean namesScripts;

  StartFiles(Walk walk, NodePackage app, OwnCode own, Dependencies dependencies) {
    this.walk = walk;
    this.app = app;
    this.own = own;
    tree = walk.tree;
    FrameworkOutput built = tree.framework();
    framework = built == null ? null : new FrameworkFiles(walk, built, own, dependencies);
  }

  /** The scripts that run before the entry, by the flag that names each. */
  Map<String, DiskEntry> preloads() {
    return preloads;
  }

  /** Whether other code runs before the app's own, and may change what its names mean. */
  boolean mayHookLoader() {
    return namesScripts;
  }

  void ship() {
    StartCommand start = tree.project().start();
    for (String flag : start.preloadFlags()) {
      Work.File named =
          resolve(
              flag.startsWith("--require=") ? Kind.REQUIRE : Kind.IMPORT, flag.split("=", 2)[1]);
      if (named != null) {
        preloads.put(flag, named.file());
        shipScript(named);
      }
    }
    for (String argument : start.arguments()) {
      Work.File named = resolve(Kind.RUN, "./" + SlashPaths.ofWritten(argument));
      if (named != null
          && (FileKinds.isScript(named.file().name()) || FileKinds.isJsx(named.file().name()))) {
        if (!own.ignored.isOperators(named.file())) {
          own.declareOutput(named.file());
        }
        shipScript(named);
      }
    }
    if (framework != null) {
      framework.ship();
    }
  }

  /** Ships what a server names by strings that only all of its scripts together give a meaning. */
  void shipNamedByStrings() {
    if (framework != null) {
      framework.needNamedPackages(app);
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

  private Work.@Nullable File resolve(Kind kind, String name) {
    var site = new CallSite(tree.entry(), true, app, Certainty.GRAPH, Reference.of(kind, name));
    return Resolver.resolve(tree.manifests(), tree.folder(), name, kind.isEsm())
            instanceof Resolution.Found found
        ? new Work.File(site, found.file(), found.trail(), false)
        : null;
  }
}
