package jpkg.internal.fetch;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** What {@code pins.properties} says of Node's releases. */
final class Pins {
  static final Comparator<String> OLDEST_FIRST = (a, b) -> Arrays.compare(numbers(a), numbers(b));

  private static final Properties TABLE = load();

  private Pins() {}

  static String pinned(int major) {
    return TABLE.getProperty(major + ".pinned");
  }

  /** The major's last release with security fixes. */
  static String fixed(int major) {
    return TABLE.getProperty(major + ".fixed");
  }

  /** The major's newest release that the probes have passed on. */
  static String tested(int major) {
    return TABLE.getProperty(major + ".tested");
  }

  /** Of the binary in the npm package, for each release that is pinned or has been. */
  static @Nullable String sha256(Target target) {
    return TABLE.getProperty(target.toString());
  }

  /** The newest release of the target's major that npm is known to have for its platform. */
  static @Nullable Target newestOnNpm(Target target) {
    return TABLE.stringPropertyNames().stream()
        .filter(
            key ->
                key.startsWith("node" + target.nodeMajor() + ".")
                    && key.endsWith("-" + target.platform()))
        .map(key -> key.substring("node".length(), key.indexOf('-')))
        .max(OLDEST_FIRST)
        .map(version -> new Target(version, target.platform()))
        .orElse(null);
  }

  private static int[] numbers(String version) {
    return Arrays.stream(version.split("\\D+")).mapToInt(Integer::parseInt).toArray();
  }

  private static Properties load() {
    try (var in = Objects.requireNonNull(Pins.class.getResourceAsStream("pins.properties"))) {
      var table = new Properties();
      table.load(in);
      return table;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
