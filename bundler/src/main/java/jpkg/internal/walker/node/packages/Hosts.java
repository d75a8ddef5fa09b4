package jpkg.internal.walker.node.packages;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jpkg.internal.model.node.Workspace;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.walker.node.common.NodePackage;
import jpkg.internal.walker.node.common.NodePackage.Need;
import jpkg.internal.walker.node.common.SourceTree;
import org.jspecify.annotations.Nullable;

/**
 * The projects around the app, whose packages it may load: the apps in whose node_modules a tool is
 * built, and the root of a workspace.
 */
final class Hosts {
  private final SourceTree tree;

  Hosts(SourceTree tree) {
    this.tree = tree;
  }

  /** The host and, unless that declares the tool itself, the members of its workspace that do. */
  List<DiskEntry> all() {
    DiskEntry host = tree.host();
    if (host == null) {
      return List.of();
    }
    var apps = new ArrayList<>(List.of(host));
    DiskEntry modules = host.find(Resolver.NODE_MODULES);
    if (modules != null && !declaresTool(host)) {
      for (DiskEntry place : Resolver.placesIn(modules)) {
        DiskEntry member = place.follow();
        if (member != null && tree.isOwn(member) && declaresTool(member)) {
          apps.add(member);
        }
      }
    }
    return apps;
  }

  /** The root of the workspace that lists the project as a member, if one does. */
  @Nullable DiskEntry workspace() {
    DiskEntry root = tree.folder().parent();
    DiskEntry repository = tree.repositoryOf(tree.folder());
    while (root != null && repository.contains(root) && !tree.isWorkspace(root)) {
      root = root.parent();
    }
    // Under pkg's command line, the root of all that ships gives the app's folder its name.
    if (root == null
        || !repository.contains(root)
        || tree.host() != null
        || tree.project().dialect().onlyNamedFiles()) {
      return null;
    }
    Workspace workspace = Workspace.at(root, tree.manifests());
    return workspace != null && workspace.covers(tree.folder()) ? root : null;
  }

  /** The tool runs without those that are absent, so none is required. */
  Map<String, Need> needsOf(DiskEntry app) {
    var names = new ArrayList<>(forProduction(app));
    if (leadToTool(app, forDevelopment(app))) {
      names.addAll(forDevelopment(app));
    }
    var needs = new LinkedHashMap<String, Need>();
    names.forEach(name -> needs.put(name, Need.IF_INSTALLED));
    return needs;
  }

  private boolean declaresTool(DiskEntry app) {
    return leadToTool(app, forProduction(app)) || leadToTool(app, forDevelopment(app));
  }

  private boolean leadToTool(DiskEntry app, List<String> names) {
    return names.stream()
        .anyMatch(name -> Resolver.findPackage(app, name, new ArrayList<>()) == tree.folder());
  }

  private List<String> forProduction(DiskEntry app) {
    PackageJson manifest = tree.manifests().soundIn(app);
    return manifest == null ? List.of() : List.copyOf(NodePackage.needsOf(manifest).keySet());
  }

  private List<String> forDevelopment(DiskEntry app) {
    PackageJson manifest = tree.manifests().soundIn(app);
    return manifest == null
        ? List.of()
        : manifest.table("devDependencies").keySet().stream().filter(NodePackage::isName).toList();
  }
}
