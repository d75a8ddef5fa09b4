package jpkg.internal.fetch;

import org.jspecify.annotations.Nullable;

/**
 * A target, with what the user said of its Node.
 *
 * @param nodeToken as typed, such as {@code node22} or {@code latest}; absent when none was named
 */
public record RequestedTarget(Target target, @Nullable String nodeToken) {
  /** The Node part of an output's name. */
  public String nodeLabel() {
    return nodeToken != null ? nodeToken : "node" + target.nodeMajor();
  }

  /** The versions that a token such as {@code node24.x} or {@code latest} names. */
  static String rangeOf(String nodeToken) {
    return nodeToken.equals("latest") ? "*" : nodeToken.replaceFirst("nodev?", "");
  }

  /** The same, or where npm lacks it, the newest that npm has, if the user's words allow that. */
  Target asOnNpm() {
    Target newest = Pins.sha256(target) == null ? Pins.newestOnNpm(target) : null;
    return newest != null
            && (nodeToken == null
                || NodeReleases.satisfies(newest.nodeVersion(), rangeOf(nodeToken)))
        ? newest
        : target;
  }

  /** Whether a runtime that the user supplies is what was asked for. */
  boolean accepts(Target offered) {
    if (!offered.platform().equals(target.platform())) {
      return false;
    }
    boolean exact = nodeToken != null && nodeToken.endsWith(target.nodeVersion());
    return exact
        ? offered.equals(target)
        : nodeToken == null || offered.nodeMajor() == target.nodeMajor();
  }
}
