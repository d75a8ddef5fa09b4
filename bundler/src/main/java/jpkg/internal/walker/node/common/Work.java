package jpkg.internal.walker.node.common;

import java.util.List;
import jpkg.internal.model.node.PackageRules;
import jpkg.internal.resolve.DiskEntry;

/**
 * What a walk has left to do. The lowest rank goes first, so that a file ships for the most direct
 * of its reasons. A {@code trail} holds the links and manifests on the way to something.
 */
public sealed interface Work {
  /** Ship a file that a script names. A guess never brings a file that is ignored. */
  record File(CallSite site, DiskEntry file, List<DiskEntry> trail, boolean guess)
      implements Work {}

  /** Read a script that ships, and follow what it names. */
  record Script(DiskEntry file, Certainty level) implements Work {}

  /** Ship what {@code assets} and {@code scripts} name below a folder. */
  record Configured(PackageRules rules, DiskEntry folder, DiskEntry from, boolean byUser)
      implements Work {}

  /** Ship what is in an own folder that a script names, and starts with {@code prefix}. */
  record Folder(CallSite site, DiskEntry folder, List<DiskEntry> trail, String prefix)
      implements Work {}

  /** Ship a package's files and its dependencies. {@code first} is its file that ships already. */
  record Reached(NodePackage reached, DiskEntry first) implements Work {}

  default int rank() {
    if (this instanceof Script script) {
      return switch (script.level()) {
        case GRAPH -> 1;
        case NAMED -> 3;
        case SPARE -> 5;
      };
    }
    return this instanceof File
        ? 0
        : this instanceof Configured ? 2 : this instanceof Folder ? 3 : 4;
  }
}
