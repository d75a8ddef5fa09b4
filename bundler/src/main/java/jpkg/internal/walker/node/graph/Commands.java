package jpkg.internal.walker.node.graph;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jpkg.internal.model.Reason.Rule;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.InstalledCommand;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.walker.node.common.CallSite;
import jpkg.internal.walker.node.common.PendingReason;
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.common.Walk;
import jpkg.internal.walker.node.common.Work;
import org.jspecify.annotations.Nullable;

/** The commands of node_modules/.bin. Each ships as a link to its program, if that ships. */
public final class Commands {
  private final Walk walk;
  private final SourceTree tree;
  private final Map<DiskEntry, PendingReason> wanted = new LinkedHashMap<>();
  private @Nullable List<DiskEntry> onPath;

  public Commands(Walk walk) {
    this.walk = walk;
    tree = walk.tree;
  }

  /** Ships an entry of .bin that a script names, and its program. */
  public void need(CallSite site, DiskEntry link) {
    InstalledCommand command = InstalledCommand.at(link, tree.manifests());
    if (command != null) {
      wanted.putIfAbsent(link, site.why());
      walk.add(new Work.File(site, command.program(), command.trail(), false));
    }
  }

  /** The same for the command whose name the site has, if one is installed. */
  public void needNamed(CallSite site) {
    onPath().stream()
        .filter(link -> link.name().equals(site.reference().text()))
        .findFirst()
        .ifPresent(link -> need(site, link));
  }

  /** Code that names the folder may run any command in it. */
  void offerAll(DiskEntry folder, PendingReason why) {
    folder.children().forEach(link -> wanted.putIfAbsent(link, why));
  }

  /** Call it once the walk is done, with the folders of the packages that ship. */
  public void link(Collection<DiskEntry> packages) {
    if (tree.isServer() && !tree.runsInCopy()) {
      var why = new PendingReason(Rule.GRAPH, tree.entry(), 0, "a command on its PATH");
      onPath().forEach(link -> wanted.putIfAbsent(link, why));
      // npm, run in the home, would fetch a package again whose links are missing.
      packages.stream()
          .map(root -> root.find(Resolver.NODE_MODULES + "/" + InstalledCommand.FOLDER))
          .filter(Objects::nonNull)
          .flatMap(folder -> folder.children().stream())
          .filter(DiskEntry::isLink)
          .forEach(link -> wanted.putIfAbsent(link, why));
    }
    wanted.forEach(
        (link, why) -> {
          InstalledCommand command =
              walk.selection.root().contains(link)
                  ? InstalledCommand.at(link, tree.manifests())
                  : null;
          if (command != null && !tree.isIgnored(link)) {
            walk.selection.addCommand(link, command.program(), why);
          }
        });
  }

  private List<DiskEntry> onPath() {
    if (onPath == null) {
      onPath =
          tree.starts().stream()
              .map(SourceTree.Start::folder)
              .distinct()
              .flatMap(folder -> InstalledCommand.linksFrom(folder).stream())
              .toList();
    }
    return onPath;
  }
}
