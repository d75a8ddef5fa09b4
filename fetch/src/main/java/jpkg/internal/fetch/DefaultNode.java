package jpkg.internal.fetch;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.fetch.NodeReleases.Line;
import org.jspecify.annotations.Nullable;

/** Chooses the Node for targets that name none. */
public final class DefaultNode {
  /** The code names of long-term releases start with A for Node 4, B for Node 6, and so on. */
  private static final int FIRST_LTS_MAJOR = 4;

  private DefaultNode() {}

  /**
   * The pinned release of the default major, unless the project rules it out. Where the project
   * rules out every pinned release, the nearest is taken, with a warning.
   *
   * @param nvmrc the text of {@code .nvmrc}, of which only the major counts
   * @param engines the range in {@code engines.node}; it outweighs {@code .nvmrc}
   */
  public static String choose(
      @Nullable String nvmrc, @Nullable String engines, FetchListener listener) {
    Integer inNvmrc = nvmrc == null ? null : nvmrcMajor(nvmrc);
    Integer inEngines = engines == null ? null : firstNumber(engines);
    List<Line> allowed = new ArrayList<>();
    for (Line line : NodeReleases.LINES) {
      if (engines == null || inEngines == null || NodeReleases.satisfies(line.pinned(), engines)) {
        allowed.add(line);
      }
    }
    if (inEngines != null && allowed.isEmpty()) {
      Line line = nearest(NodeReleases.LINES, inNvmrc != null ? inNvmrc : inEngines);
      return despite("engines.node asks for Node " + engines, line, listener);
    }
    Line line = nearest(allowed, inNvmrc != null ? inNvmrc : NodeReleases.DEFAULT_MAJOR);
    return inNvmrc == null || inNvmrc == line.major()
        ? line.pinned()
        : despite(".nvmrc asks for Node " + inNvmrc, line, listener);
  }

  private static String despite(String wish, Line line, FetchListener listener) {
    listener.warning(
        DiagnosticId.NODE_VERSION,
        wish + ", but the executable will hold Node " + line.pinned(),
        "Name a version in the target, as in --targets node" + line.major() + "-linux.");
    return line.pinned();
  }

  /** The oldest that is not older than the major, else the newest. */
  private static Line nearest(List<Line> lines, int major) {
    for (Line line : lines) {
      if (line.major() >= major) {
        return line;
      }
    }
    return lines.get(lines.size() - 1);
  }

  /** Aliases that move, such as {@code node} and {@code lts/*}, rule nothing out. */
  private static @Nullable Integer nvmrcMajor(String text) {
    Matcher version =
        Pattern.compile("^[\\uFEFF\\h]*(?:v?(\\d{1,4})\\b|lts/([a-z]))", Pattern.MULTILINE)
            .matcher(text.toLowerCase(Locale.ROOT));
    if (!version.find()) {
      return null;
    }
    return version.group(1) != null
        ? Integer.parseInt(version.group(1))
        : FIRST_LTS_MAJOR + 2 * (version.group(2).charAt(0) - 'a');
  }

  private static @Nullable Integer firstNumber(String range) {
    Matcher number = Pattern.compile("\\d{1,4}").matcher(range);
    return number.find() ? Integer.valueOf(number.group()) : null;
  }
}
