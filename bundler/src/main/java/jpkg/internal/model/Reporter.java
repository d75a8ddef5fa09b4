package jpkg.internal.model;

import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;

/**
 * Collects what the stages of one build have to say, from any thread. Diagnostics come out sorted
 * and once each, whichever target found them first.
 */
public final class Reporter {
  private final TreeSet<Finding> diagnostics =
      new TreeSet<>(
          Comparator.comparing(Finding::severity)
              .thenComparing(diagnostic -> Objects.toString(diagnostic.file(), ""))
              .thenComparingInt(Finding::line)
              .thenComparing(Finding::cause));
  private final ProgressListener listener;
  private final OutputStream hookOutput;

  public Reporter(ProgressListener listener, OutputStream hookOutput) {
    this.listener = listener;
    this.hookOutput = hookOutput;
  }

  /** Takes what the user's own build scripts print. */
  public OutputStream hookOutput() {
    return hookOutput;
  }

  public ProgressListener listener() {
    return listener;
  }

  public void report(Finding diagnostic) {
    report(List.of(diagnostic));
  }

  public synchronized void report(List<Finding> found) {
    diagnostics.addAll(found);
  }

  /** Reports it in the place of any earlier one with its id. */
  public synchronized void restate(Finding diagnostic) {
    diagnostics.removeIf(earlier -> earlier.id() == diagnostic.id());
    diagnostics.add(diagnostic);
  }

  public synchronized List<Finding> diagnostics() {
    return List.copyOf(diagnostics);
  }

  /** Ends a strict build if a warning has been reported. Call it before outputs appear. */
  public synchronized void stopOnWarning(BuildRequest request) {
    if (request.isOn(Options.STRICT)
        && diagnostics.stream().anyMatch(each -> each.severity() == Finding.Severity.WARNING)) {
      report(
          Finding.error(
              DiagnosticId.STRICT,
              "--strict allows no warning",
              "Mend what the warnings say, or drop --strict."));
      stopOnError();
    }
  }

  /** Ends the build if an error has been reported. */
  public synchronized void stopOnError() {
    if (!diagnostics.isEmpty() && diagnostics.last().severity() == Finding.Severity.ERROR) {
      throw new Failure(new ArrayList<>(diagnostics));
    }
  }
}
