package jpkg.internal.walker.node.common;

import jpkg.internal.diagnostics.Finding;
import jpkg.internal.resolve.DiskEntry;

/** Something that deserves a word unless, in the end, some rule has settled it. */
public sealed interface Doubt {
  /** Code names something that must stay out. */
  record Barred(Site site, DiskEntry entry, Bar bar) implements Doubt {}

  /** Code names a folder that isn't listed, since {@code clause}. */
  record Unlisted(Site site, DiskEntry folder, String clause) implements Doubt {}

  /** Code loads {@code './' + name} from the top of its package. */
  record Siblings(Site site) implements Doubt {}

  /** Node's rules don't resolve a specifier, since {@code why}. */
  record NotFound(Site site, String why) implements Doubt {}

  /** A package imports an optional peer. */
  record Peer(Site site, NodePackage peer) implements Doubt {}

  /** An own script holds a private key. */
  record KeyInScript(Site site) implements Doubt {}

  /** Code builds the path of a file or a folder. */
  record UsedPath(Site site, DiskEntry entry) implements Doubt {}

  /** A finding that holds unless the entry ships. */
  record UnlessShipped(DiskEntry entry, Finding finding) implements Doubt {}
}
