package jpkg.internal.fetch;

import java.util.List;
import java.util.OptionalInt;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import org.semver4j.Semver;

/** The releases of Node that jpkg can build on. */
public final class NodeReleases {
  /**
   * A supported major.
   *
   * @param firstMinor the first whose single-executable format has all that jpkg uses
   * @param abi its {@code NODE_MODULE_VERSION}
   */
  record Line(int major, int firstMinor, int abi) {
    String pinned() {
      return Pins.pinned(major);
    }
  }

  /** Oldest first. */
  static final List<Line> LINES =
      List.of(new Line(22, 20, 127), new Line(24, 7, 137), new Line(26, 0, 147));

  public static final int DEFAULT_MAJOR = 24;

  private NodeReleases() {}

  /** The release that a bare major means. */
  public static String pinned(int major) {
    return line(major, String.valueOf(major)).pinned();
  }

  /** The ABI that an addon must be compiled for, unless it uses Node-API. */
  public static int abi(int major) {
    return line(major, String.valueOf(major)).abi();
  }

  /** The supported major that has this ABI, if there is one. */
  public static OptionalInt majorWithAbi(int abi) {
    return LINES.stream().filter(line -> line.abi() == abi).mapToInt(Line::major).findFirst();
  }

  static boolean satisfies(String version, String range) {
    try {
      return new Semver(version).satisfies(range);
    } catch (NumberFormatException tooLarge) {
      return false;
    }
  }

  /** Returns a version of the form {@code 24.18.1} if it is supported, and fails if not. */
  public static String requireSupported(String version) {
    String[] parts = version.split("\\.", -1);
    if (Integer.parseInt(parts[1]) < line(Integer.parseInt(parts[0]), version).firstMinor()) {
      throw unsupported(version);
    }
    return version;
  }

  static Failure unsupported(String version) {
    return new Failure(
        DiagnosticId.UNSUPPORTED_NODE,
        "Node " + version + " is not supported: jpkg builds on Node 22.20+, 24.7+ and 26",
        "Use node22, node24 or node26, or an exact version such as node"
            + pinned(DEFAULT_MAJOR)
            + ".");
  }

  private static Line line(int major, String asked) {
    for (Line line : LINES) {
      if (line.major() == major) {
        return line;
      }
    }
    throw unsupported(asked);
  }
}
