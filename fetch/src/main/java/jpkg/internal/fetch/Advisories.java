package jpkg.internal.fetch;

import jpkg.internal.diagnostics.DiagnosticId;
import org.jspecify.annotations.Nullable;

/** Warns of a Node that is too old to be safe, or too new to have been tested. */
final class Advisories {
  private Advisories() {}

  static void review(Target target, @Nullable RuntimeSource source, FetchListener listener) {
    int major = target.nodeMajor();
    String version = target.nodeVersion();
    String usePin = "Use node" + major + ", which means " + Pins.pinned(major);
    if (isOlder(version, Pins.fixed(major))) {
      String cause = "Node " + version + " lacks the security fixes of " + Pins.fixed(major);
      if (source == RuntimeSource.NPM && !npmHasFix(target)) {
        listener.warning(
            DiagnosticId.VULNERABLE_NODE,
            cause + ", and the npm source has no fixed Node " + major + " for " + target.platform(),
            "Use node"
                + major
                + " with --runtime-source official, or give a binary with --runtime.");
      } else {
        listener.warning(DiagnosticId.VULNERABLE_NODE, cause, usePin + ".");
      }
    } else if (isOlder(Pins.tested(major), version)) {
      listener.warning(
          DiagnosticId.UNTESTED_NODE,
          "Node "
              + version
              + " is newer than "
              + Pins.tested(major)
              + ", the last that this jpkg was tested on",
          usePin + ", or upgrade jpkg. If you need this release, test the executable well.");
    }
  }

  private static boolean npmHasFix(Target target) {
    Target newest = Pins.newestOnNpm(target);
    return newest != null && !isOlder(newest.nodeVersion(), Pins.fixed(target.nodeMajor()));
  }

  private static boolean isOlder(String version, String than) {
    return Pins.OLDEST_FIRST.compare(version, than) < 0;
  }
}
