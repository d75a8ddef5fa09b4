package jpkg.internal.model;

import java.util.ArrayDeque;
import java.util.Deque;

/** Paths in a shipment: relative, with forward slashes on every host. */
public final class ShippedPaths {
  private ShippedPaths() {}

  /** The normalised path. A {@code ..} stops at the root. */
  public static String join(String folder, String relative) {
    Deque<String> parts = new ArrayDeque<>();
    for (String part : (folder + "/" + relative).split("/", -1)) {
      if (part.equals("..")) {
        parts.pollLast();
      } else if (!part.isEmpty() && !part.equals(".")) {
        parts.add(part);
      }
    }
    return String.join("/", parts);
  }
}
