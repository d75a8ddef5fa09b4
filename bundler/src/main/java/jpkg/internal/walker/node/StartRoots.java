package jpkg.internal.walker.node;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jpkg.internal.model.node.StartCommand;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Resolution;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.scan.Reference;
import jpkg.internal.scan.Reference.Kind;
import jpkg.internal.vfs.SlashPaths;
import jpkg.internal.walker.node.common.CallSite;
import jpkg.internal.walker.node.common.Certainty;
import jpkg.internal.walker.node.common.FileKinds;
import jpkg.internal.walker.node.common.Lead;
import jpkg.internal.walker.node.common.NodePackage;
import jpkg.internal.walker.node.common.SourceTree;

/**
 * The scripts that the start command names beside its entry.
 *
 * @param preloads by the flag that names each
 */
record StartRoots(List<Lead.NamedFile> files, Map<String, DiskEntry> preloads) {
  /** Whether other code runs before the app's own, and may change what its names mean. */
  boolean mayHookLoader() {
    return !files.isEmpty();
  }

  static StartRoots of(SourceTree tree, NodePackage app) {
    StartCommand start = tree.project().start();
    var leads = new ArrayList<Lead.NamedFile>();
    var preloads = new LinkedHashMap<String, DiskEntry>();
    for (String flag : start.preloadFlags()) {
      Kind kind = flag.startsWith("--require=") ? Kind.REQUIRE : Kind.IMPORT;
      for (Lead.NamedFile named : resolve(tree, app, kind, flag.split("=", 2)[1])) {
        leads.add(named);
        preloads.put(flag, named.file());
      }
    }
    for (String argument : start.arguments()) {
      resolve(tree, app, Kind.RUN, "./" + SlashPaths.ofWritten(argument)).stream()
          .filter(
              named ->
                  FileKinds.isScript(named.file().name()) || FileKinds.isJsx(named.file().name()))
          .forEach(leads::add);
    }
    return new StartRoots(leads, preloads);
  }

  private static List<Lead.NamedFile> resolve(
      SourceTree tree, NodePackage app, Kind kind, String name) {
    var site =
        new CallSite(tree.entry(), true, app, Certainty.GRAPH, new Reference(kind, name, 0, false));
    return Resolver.resolve(tree.manifests(), tree.folder(), name, kind.isEsm())
            instanceof Resolution.Found found
        ? List.of(new Lead.NamedFile(site, found.file(), found.trail(), false))
        : List.of();
  }
}
