package jpkg.internal.walker.node;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.walker.node.common.Lead;
import jpkg.internal.walker.node.common.PendingReason;
import org.jspecify.annotations.Nullable;

/** The files, links and empty folders that ship so far, each with its first reason. */
final class Selection {
  private final Map<DiskEntry, PendingReason> chosen = new LinkedHashMap<>();
  private final Set<DiskEntry> holders = new HashSet<>();
  private final Map<DiskEntry, PendingReason> offeredLinks = new LinkedHashMap<>();
  private final Map<DiskEntry, DiskEntry> programs = new HashMap<>();
  private final boolean rootKeepsName;
  private DiskEntry root;

  /**
   * {@code rootKeepsName} says whether the root is mounted under the name that it has on the disk.
   */
  Selection(DiskEntry entryFolder, boolean rootKeepsName) {
    this.rootKeepsName = rootKeepsName;
    root = entryFolder;
  }

  void add(DiskEntry entry, PendingReason why) {
    if (chosen.putIfAbsent(entry, why) == null && !holders.contains(entry.folder())) {
      widenTo(entry.folder());
      DiskEntry above = entry.parent();
      while (above != null && holders.add(above)) {
        above = above.parent();
      }
    }
  }

  /** Adds an entry and, if it is a link, all up to where it ends. */
  void addThrough(DiskEntry entry, PendingReason why) {
    var links = new ArrayList<DiskEntry>();
    DiskEntry end = entry.follow(links);
    addAll(links, why);
    if (end != null && end.isFile()) {
      add(end, why);
    }
  }

  void addAll(List<DiskEntry> entries, PendingReason why) {
    for (DiskEntry entry : entries) {
      add(entry, why);
    }
  }

  void addWay(Lead.Way way) {
    if (holds(way.end())) {
      addAll(way.trail(), way.why());
      passThrough(way.top() != null ? way.top() : root);
    }
  }

  void addCommand(Lead.CommandLink link) {
    if (holds(link.program())) {
      add(link.command(), link.why());
      programs.put(link.command(), link.program());
    }
  }

  /** What an entry of node_modules/.bin is to link to. */
  @Nullable DiskEntry programOf(DiskEntry command) {
    return programs.get(command);
  }

  /** A link that ships if, in the end, it and what it leads to are among the shipped files. */
  void offerLink(DiskEntry link, PendingReason why) {
    offeredLinks.putIfAbsent(link, why);
  }

  void settleLinks() {
    offeredLinks.forEach(
        (link, why) -> {
          var chain = new ArrayList<DiskEntry>();
          DiskEntry end = link.follow(chain);
          if (end != null
              && holds(end)
              && root.contains(end)
              && chain.stream().allMatch(root::contains)) {
            addAll(chain, why);
          }
        });
    offeredLinks.clear();
  }

  /** Keeps the names below a folder that a path such as {@code ../app/x} passes through. */
  void passThrough(DiskEntry top) {
    while (!(rootKeepsName ? root.folder() : root).contains(top) && root.parent() != null) {
      root = root.folder();
    }
  }

  /** Makes sure that the root is this folder or one above it. */
  void widenTo(DiskEntry folder) {
    while (!root.contains(folder) && root.parent() != null) {
      root = root.folder();
    }
  }

  /** Whether it ships, or is a folder in which something does. */
  boolean holds(DiskEntry entry) {
    return chosen.containsKey(entry) || holders.contains(entry);
  }

  /** All that {@link #holds}. */
  Set<DiskEntry> held() {
    var held = new HashSet<>(holders);
    held.addAll(chosen.keySet());
    return Collections.unmodifiableSet(held);
  }

  DiskEntry root() {
    return root;
  }

  Map<DiskEntry, PendingReason> chosen() {
    return chosen;
  }
}
