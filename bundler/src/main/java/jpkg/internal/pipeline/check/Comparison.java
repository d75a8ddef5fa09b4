package jpkg.internal.pipeline.check;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs the app again and again, until a difference is gone or is no chance. */
final class Comparison {
  /** With no known cause. A choice by the toss of a coin then misleads one check in 250. */
  private static final int MOST_REPEATS = 4;

  private static final Duration TIME_FOR_REPEATS = Duration.ofMinutes(1);

  /** Runs the app in one way, as every run of a check does. */
  interface Start {
    Run run(Runner.Way way) throws IOException;
  }

  private Comparison() {}

  /** {@code first} and {@code packed} are the runs so far. */
  static Optional<Difference> settle(
      Run first, Run packed, Start start, Runner.Way node, Runner.Way executable, boolean hasCause)
      throws IOException {
    String program =
        Path.of(executable.command().get(0)).getFileName().toString().replaceFirst("\\.exe$", "");
    Instant deadline = Instant.now().plus(TIME_FOR_REPEATS);
    var plain = new ArrayList<>(List.of(first));
    for (Run latest = packed;
        Difference.first(plain, latest, program).isPresent();
        latest = start.run(executable)) {
      // With a plain run on each side of it, the executable has seen no clock that they haven't.
      plain.add(start.run(node));
      Optional<Difference> difference = Difference.first(plain, latest, program);
      if (difference.isEmpty()
          || hasCause
          || plain.size() > MOST_REPEATS
          || Instant.now().isAfter(deadline)) {
        return difference;
      }
    }
    return Optional.empty();
  }
}
