package jpkg.internal.walker.node.common;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jpkg.internal.resolve.DiskEntry;
import org.jspecify.annotations.Nullable;

/** The files, links and empty folders that ship so far, each with its first reason. */
public final class Selection {
  private final Map<DiskEntry, PendingReason> chosen = new LinkedHashMap<>();
  private final Set<DiskEntry> holders = new HashSet<>();
  private final Map<DiskEntry, PendingReason> offeredLinks = new LinkedHashMap<>();
  private final Map<DiskEntry, DiskEntry> programs = new HashMap<>();
  private final Set<DiskEntry> linked = new HashSet<>();
  private final boolean rootKeepsName;
  private DiskEntry root;

  /**
   * {@code rootKeepsName} says whether the root is mounted under the name that it has on the disk.
   */
  Selection(DiskEntry entryFolder, boolean rootKeepsName) {
    this.rootKeepsName = rootKeepsName;
    root = entryFolder;
  }

  public void add(DiskEntry entry, PendingReason why) {
    if (chosen.putIfAbsent(entry, why) == null) {
      widenTo(entry.folder());
      DiskEntry above = entry.parent();
      while (above != null && holders.add(above)) {
        above = above.parent();
      }
    }
  }

  /** Adds an entry and, if it is a link, all up to where it ends. */
  public void addThrough(DiskEntry entry, PendingReason why) {
    var links = new ArrayList<DiskEntry>();
    DiskEntry end = entry.follow(links);
    addAll(links, why);
    if (end != null && end.isFile()) {
      add(end, why);
    }
  }

  public void addAll(List<DiskEntry> entries, PendingReason why) {
    for (DiskEntry entry : entries) {
      add(entry, why);
    }
  }

  /** Adds an entry of node_modules/.bin, as a link, if its program ships. */
  public void addCommand(DiskEntry command, DiskEntry program, PendingReason why) {
    if (holds(program)) {
      add(command, why);
      programs.put(command, program);
      linked.add(program);
    }
  }

  /** Whether an entry of node_modules/.bin links to the file. */
  public boolean isProgram(DiskEntry file) {
    return linked.contains(file);
  }

  /** What an entry of node_modules/.bin is to link to. */
  public @Nullable DiskEntry programOf(DiskEntry command) {
    return programs.get(command);
  }

  /** A link that ships if, in the end, it and what it leads to are among the shipped files. */
  public void offerLink(DiskEntry link, PendingReason why) {
    offeredLinks.putIfAbsent(link, why);
  }

  public void settleLinks() {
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
  public void passThrough(DiskEntry top) {
    while (!(rootKeepsName ? root.folder() : root).contains(top) && root.parent() != null) {
      root = root.folder();
    }
  }

  /** Makes sure that the root is this folder or one above it. */
  public void widenTo(DiskEntry folder) {
    while (!root.contains(folder) && root.parent() != null) {
      root = root.folder();
    }
  }

  /** Whether it ships, or is a folder in which something does. */
  public boolean holds(DiskEntry entry) {
    return chosen.containsKey(entry) || holders.contains(entry);
  }

  public DiskEntry root() {
    return root;
  }

  public Map<DiskEntry, PendingReason> chosen() {
    return chosen;
  }
}
