package jpkg.internal.walker.node.own;

import java.util.HashSet;
import java.util.Set;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Resolver;

/** Recognises what a server wrote while its developer ran it. */
final class ServerData {
  private final DiskEntry checkout;
  private final OwnRules rules;
  private final Set<DiskEntry> written = new HashSet<>();

  ServerData(DiskEntry checkout, OwnRules rules) {
    this.checkout = checkout;
    this.rules = rules;
  }

  void noteWritten(DiskEntry entry) {
    if (!entry.contains(checkout)) {
      written.add(entry);
    }
  }

  /** Whether code writes to the entry, or to a folder that holds it. */
  boolean isWritten(DiskEntry entry) {
    return written.stream().anyMatch(each -> each.contains(entry));
  }

  boolean isWrittenIn(DiskEntry folder) {
    return written.stream().anyMatch(folder::contains);
  }

  /** Whether an ignored entry has the name of data, or lies in a folder that has. */
  boolean isNamedSo(DiskEntry entry) {
    return Looks.likeData(entry)
        || (!entry.folder().contains(checkout)
            && Looks.likeData(entry.folder())
            && !(entry.isFolder() && Looks.likeOutput(entry)));
  }

  /** Build output may have a route called logs, or a copy of a database that git tracks. */
  boolean liesInOutput(DiskEntry entry) {
    boolean suspect =
        Looks.surelyLikeData(entry)
            || (Looks.likeData(entry) && (written.contains(entry) || rules.hasRuleOn(entry)));
    return suspect && !Looks.holdsCode(entry) && !hasTrackedTwin(checkout, entry);
  }

  private boolean hasTrackedTwin(DiskEntry folder, DiskEntry copy) {
    for (DiskEntry child : folder.children()) {
      if (!child.name().matches("\\..*|" + Resolver.NODE_MODULES)
          && !rules.hasRuleOn(child)
          && (isTwin(child, copy) || (child.isFolder() && hasTrackedTwin(child, copy)))) {
        return true;
      }
    }
    return false;
  }

  private boolean isTwin(DiskEntry tracked, DiskEntry copy) {
    if (tracked == copy || !tracked.name().equals(copy.name())) {
      return false;
    }
    return copy.isFolder()
        ? copy.children().stream()
            .map(child -> tracked.child(child.name()))
            .allMatch(child -> child != null && !rules.hasRuleOn(child))
        : tracked.size() == copy.size();
  }
}
