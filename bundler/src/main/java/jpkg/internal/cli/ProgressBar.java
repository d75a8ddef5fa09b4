package jpkg.internal.cli;

import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import jpkg.internal.model.ProgressListener;
import jpkg.internal.model.Sizes;

/** One line on a terminal for all the steps that run at once; elsewhere, a line for each step. */
final class ProgressBar implements ProgressListener, AutoCloseable {
  private static final int WIDTH = 20;
  private static final int LABEL_WIDTH = 44;
  private static final long REDRAW_NANOS = 100_000_000;
  private static final String CLEAR_LINE = "\r\u001b[K";

  private record Amount(long done, long total) {}

  private final PrintWriter to;
  private final boolean terminal;
  private final String prefix;
  private final Map<String, Amount> running = new LinkedHashMap<>();
  private boolean drawn;
  private long drawnAt;

  /** {@code prefix} starts each line that is written where there is no terminal. */
  ProgressBar(PrintWriter to, boolean terminal, String prefix) {
    this.to = to;
    this.terminal = terminal;
    this.prefix = prefix;
  }

  @Override
  public synchronized void onProgress(String step, long done, long total) {
    boolean begun = running.put(step, new Amount(done, total)) == null;
    boolean ended = done == total;
    if (ended) {
      running.remove(step);
    }
    if (!terminal) {
      if (begun && !ended) {
        to.println(prefix + Console.printable(step));
      }
    } else if (running.isEmpty()) {
      close();
    } else if (begun || ended || System.nanoTime() - drawnAt > REDRAW_NANOS) {
      to.print(CLEAR_LINE + line());
      drawn = true;
      drawnAt = System.nanoTime();
    }
    to.flush();
  }

  @Override
  public synchronized void onNews(String line) {
    close();
    to.println(prefix + Console.printable(line));
    to.flush();
  }

  private String line() {
    long done = running.values().stream().mapToLong(Amount::done).sum();
    long total = running.values().stream().mapToLong(Amount::total).sum();
    String first = Console.printable(running.keySet().iterator().next());
    String label =
        first.substring(0, Math.min(first.length(), LABEL_WIDTH))
            + (running.size() > 1 ? " +" + (running.size() - 1) : "");
    if (running.values().stream().anyMatch(step -> step.total() < 0)) {
      return label + (done > 0 ? " " + Sizes.format(done) : " ...");
    }
    int filled = (int) Math.min(WIDTH, WIDTH * done / Math.max(total, 1));
    return label
        + " ["
        + "#".repeat(filled)
        + "-".repeat(WIDTH - filled)
        + "] "
        + Sizes.format(done);
  }

  @Override
  public synchronized void close() {
    if (drawn) {
      to.print(CLEAR_LINE);
      to.flush();
      drawn = false;
    }
  }
}
