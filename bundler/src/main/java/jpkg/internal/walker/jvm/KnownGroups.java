package jpkg.internal.walker.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The Maven groups of common jars that don't state theirs, such as Spring's own. */
final class KnownGroups {
  private static final List<String[]> ROWS = read();

  private KnownGroups() {}

  static Optional<String> of(String artifact, Library jar) {
    return ROWS.stream()
        .filter(row -> artifact.matches(row[0]))
        .filter(
            row -> jar.allClasses().stream().anyMatch(file -> file.name().startsWith(row[1] + "/")))
        .map(row -> row[2])
        .findFirst();
  }

  private static List<String[]> read() {
    try (var in = Objects.requireNonNull(KnownGroups.class.getResourceAsStream("groups.txt"))) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.startsWith("#"))
          .map(line -> line.split(" +", 3))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
