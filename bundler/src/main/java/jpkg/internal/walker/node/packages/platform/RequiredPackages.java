package jpkg.internal.walker.node.packages.platform;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jpkg.internal.model.node.SourceModule;
import jpkg.internal.scan.Script;
import org.jspecify.annotations.Nullable;

/** Which packages the app can't do without. It reads every manifest, so it waits to be asked. */
final class RequiredPackages {
  private final PackageTree tree;
  private final List<SourceModule> graph;
  private final Map<String, Script> ownScripts;
  private @Nullable Set<ShippedPackage> required;

  RequiredPackages(PackageTree tree, List<SourceModule> graph, Map<String, Script> ownScripts) {
    this.ownScripts = ownScripts;
    this.tree = tree;
    this.graph = graph;
  }

  /** A package is optional when every way to it leads through an optional dependency or peer. */
  boolean isRequired(ShippedPackage candidate) {
    if (required == null) {
      required = findRequired();
    }
    return required.contains(candidate);
  }

  /** The modules of a package that the entry can load. */
  List<SourceModule> modulesOf(ShippedPackage owner) {
    return graph.stream().filter(module -> tree.owner(module.path()).equals(owner)).toList();
  }

  /** Whether a module that the entry can load names this file. */
  boolean isImported(String path) {
    return graph.stream()
        .anyMatch(module -> module.imports().stream().anyMatch(each -> each.path().equals(path)));
  }

  private Set<ShippedPackage> findRequired() {
    Map<ShippedPackage, Set<ShippedPackage>> needs = new HashMap<>();
    Map<ShippedPackage, Set<ShippedPackage>> spares = new HashMap<>();
    Set<ShippedPackage> unclaimed = new LinkedHashSet<>(tree.packages());
    for (ShippedPackage each : tree.packages()) {
      Set<ShippedPackage> needed = resolveAll(each, each.requiredNames());
      Set<ShippedPackage> spare = resolveAll(each, each.optionalNames());
      needs.put(each, needed);
      spares.put(each, spare);
      unclaimed.removeAll(needed);
      unclaimed.removeAll(spare);
    }
    for (SourceModule module : graph) {
      ShippedPackage from = tree.owner(module.path());
      for (SourceModule.Import each : module.imports()) {
        ShippedPackage to = tree.owner(each.path());
        if (!to.equals(from) && !spares.getOrDefault(from, Set.of()).contains(to)) {
          needs.computeIfAbsent(from, unused -> new HashSet<>()).add(to);
          unclaimed.remove(to);
        }
      }
    }
    // What nothing here accounts for was named by the configuration, or by undeclared use.
    Set<ShippedPackage> found = new HashSet<>(unclaimed);
    found.add(tree.app());
    found.addAll(demandedByOwnCode());
    for (Deque<ShippedPackage> queue = new ArrayDeque<>(found); !queue.isEmpty(); ) {
      needs.getOrDefault(queue.remove(), Set.of()).stream().filter(found::add).forEach(queue::add);
    }
    return found;
  }

  /**
   * What own code loads outside any {@code try}, whatever its manifest calls optional. A module
   * that asks for the platform is trusted to load what suits it.
   */
  private Set<ShippedPackage> demandedByOwnCode() {
    Map<String, SourceModule> unvisited = new HashMap<>();
    graph.forEach(module -> unvisited.put(module.path(), module));
    Set<ShippedPackage> demanded = new HashSet<>();
    for (Deque<String> paths = new ArrayDeque<>(List.of(tree.entry())); !paths.isEmpty(); ) {
      String path = paths.remove();
      ShippedPackage owner = tree.owner(path);
      demanded.add(owner);
      SourceModule module = unvisited.remove(path);
      Script script = ownScripts.get(path);
      if (module != null && script != null && !script.asksForPlatform()) {
        module.imports().stream()
            .filter(each -> !each.guarded())
            .forEach(each -> paths.add(each.path()));
      }
    }
    return demanded;
  }

  private Set<ShippedPackage> resolveAll(ShippedPackage from, Set<String> names) {
    Set<ShippedPackage> found = new HashSet<>();
    for (String name : names) {
      ShippedPackage dependency = tree.resolve(from, name);
      if (dependency != null) {
        found.add(dependency);
      }
    }
    return found;
  }
}
