package jpkg.internal.pipeline.check;

import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;

/**
 * The user's end of a check.
 *
 * @param announce shows a message at once
 * @param signalled is set by Ctrl-C and SIGTERM, which leave it to the check to end
 */
public record Terminal(
    InputStream in,
    OutputStream out,
    OutputStream err,
    Consumer<Finding> announce,
    AtomicBoolean signalled) {
  private static final Duration TICK = Duration.ofMillis(20);

  void stopIfSignalled() {
    if (signalled.get()) {
      throw new Failure(DiagnosticId.INTERRUPTED, "jpkg was interrupted", "");
    }
  }

  /** Waits for a condition, but no longer than the limit. Says whether it came true. */
  static boolean await(BooleanSupplier condition, Duration limit) {
    Instant deadline = Instant.now().plus(limit);
    while (!condition.getAsBoolean()) {
      if (Instant.now().isAfter(deadline)) {
        return false;
      }
      LockSupport.parkNanos(TICK.toNanos());
    }
    return true;
  }
}
