package jpkg.internal.walker.node.own;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.scan.PathStrings;

/**
 * Finds the folders of data that a server takes for granted, since its checkout has them. One that
 * the code makes or asks for is not among them: its absence may be what starts a first run.
 */
final class DataFolders {
  private final Set<DiskEntry> named = new HashSet<>();
  private final Set<String> tended = new HashSet<>();
  private final Set<Map.Entry<String, String>> holders = new HashSet<>();

  void read(PathStrings.Result result) {
    tended.addAll(result.tended());
    result.holders().forEach((name, path) -> holders.add(Map.entry(name, path.text())));
  }

  /** Takes note of the last folder on a path that exists. */
  void note(DiskEntry base, String path) {
    DiskEntry folder = base;
    for (String name : path.split("/", -1)) {
      DiskEntry next = folder.find(name);
      if (next == null || !next.isFolder()) {
        break;
      }
      folder = next;
    }
    if (folder != base) {
      named.add(folder);
    }
  }

  Set<DiskEntry> among(Predicate<DiskEntry> holdsData) {
    var paths = new HashSet<>(tended);
    holders.stream()
        .filter(holder -> tended.contains(holder.getKey()))
        .forEach(holder -> paths.add(holder.getValue()));
    var names = new HashSet<String>();
    paths.forEach(path -> names.addAll(List.of(path.split("/", -1))));
    return named.stream()
        .filter(folder -> !names.contains(folder.name()) && holdsData.test(folder))
        .collect(Collectors.toUnmodifiableSet());
  }
}
