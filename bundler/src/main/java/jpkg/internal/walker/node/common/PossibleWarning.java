package jpkg.internal.walker.node.common;

import jpkg.internal.diagnostics.Finding;
import jpkg.internal.resolve.DiskEntry;

/** Something that deserves a word unless, in the end, some rule has settled it. */
public sealed interface PossibleWarning {
  /** Code names something that must stay out. */
  record Excluded(CallSite site, DiskEntry entry, Exclusion exclusion) implements PossibleWarning {}

  /** Code names a folder that isn't listed, since {@code clause}. */
  record Unlisted(CallSite site, DiskEntry folder, String clause) implements PossibleWarning {}

  /** Code loads {@code './' + name} from the top of its package. */
  record Siblings(CallSite site) implements PossibleWarning {}

  /** Node's rules don't resolve a specifier, since {@code why}. */
  record NotFound(CallSite site, String why) implements PossibleWarning {}

  /** A package imports an optional peer. */
  record Peer(CallSite site, NodePackage peer) implements PossibleWarning {}

  /** Code names a file that git ignores, or a folder from which it loads by a computed name. */
  record Ignored(CallSite site, DiskEntry entry, String prefix) implements PossibleWarning {}

  /** The {@code files} of a manifest cover something that git ignores. */
  record Published(DiskEntry manifest, DiskEntry entry) implements PossibleWarning {}

  /** Code builds the path of a file or a folder. */
  record UsedPath(CallSite site, DiskEntry entry) implements PossibleWarning {}

  /** A finding that holds unless the entry ships. */
  record UnlessShipped(DiskEntry entry, Finding finding) implements PossibleWarning {}
}
