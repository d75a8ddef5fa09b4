package jpkg.internal.resolve;

import java.util.List;

/** What Node makes of a specifier. */
public sealed interface Resolution {
  /**
   * A file, with links resolved.
   *
   * @param trail the links and package.json files that the answer rests on
   * @param plain whether every supported Node loads just this file, with no query or fragment
   */
  record Found(DiskEntry file, List<DiskEntry> trail, boolean plain) implements Resolution {}

  /** A built-in module, a URL or an absolute path: nothing that could ship. */
  record External() implements Resolution {}

  /** An error, with a clause that says why. */
  record Failed(String why) implements Resolution {}
}
