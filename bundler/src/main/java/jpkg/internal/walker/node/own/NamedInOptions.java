package jpkg.internal.walker.node.own;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import jpkg.internal.model.Reason.Rule;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.scan.Scanner;
import jpkg.internal.walker.node.common.Lead;
import jpkg.internal.walker.node.common.NodePackage;
import jpkg.internal.walker.node.common.PendingReason;

/** Libraries load plugins by names that they are given, as loggers do their transports. */
final class NamedInOptions {
  /** A larger script is a bundle, which holds the names of what it has inlined. */
  private static final int LARGEST_SOURCE = 128 << 10;

  private NamedInOptions() {}

  /** The devDependencies of its package that an own script names in an option. */
  static List<Lead> of(DiskEntry script, NodePackage owner) {
    Set<String> names = owner.manifest().table("devDependencies").keySet();
    if (names.isEmpty() || script.size() > LARGEST_SOURCE) {
      return List.of();
    }
    var leads = new ArrayList<Lead>();
    for (String name : Scanner.optionValues(script.head(LARGEST_SOURCE))) {
      var links = new ArrayList<DiskEntry>();
      DiskEntry root = names.remove(name) ? Resolver.findPackage(owner.root(), name, links) : null;
      if (root != null) {
        leads.add(
            new Lead.NeededPackage(root, links, new PendingReason(Rule.GRAPH, script, 0, name)));
      }
    }
    return leads;
  }
}
