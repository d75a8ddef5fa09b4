package jpkg.internal.pipeline.check;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * What came of one start of the app.
 *
 * @param parts the texts to compare, by the names that a message gives them, weightiest first
 * @param errors its standard error
 * @param wasStopped whether the user ended it
 */
record Run(
    Map<String, String> parts,
    String errors,
    Trace trace,
    List<FileUse> uses,
    Duration time,
    boolean wasStopped) {
  static final String EXIT_CODE = "the exit code";
  static final String STANDARD_ERROR = "standard error";

  /** Whether it ended by itself, with an error. */
  boolean failed() {
    return !parts.getOrDefault(EXIT_CODE, "0").equals("0");
  }
}
