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
  private final List<Allowance> allowances = new ArrayList<>();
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

  /** They also count for what has been reported already. */
  public synchronized void allow(List<Allowance> more) {
    allowances.addAll(more);
  }

  /** All but the warnings and notes that are accepted. */
  public synchronized List<Finding> diagnostics() {
    var shown = new ArrayList<Finding>();
    for (Finding each : diagnostics) {
      if (allowances.stream().noneMatch(allowance -> allowance.covers(each))) {
        shown.add(each);
      } else if (each.severity() == Finding.Severity.ERROR) {
        String refusal = "This is an error, and --allow and \"allow\" accept only warnings.";
        shown.add(each.withFix((each.fix() + "\n" + refusal).strip()));
      }
    }
    return List.copyOf(shown);
  }

  /** Ends a strict build if a warning stands. Call it before outputs appear. */
  public synchronized void stopOnWarning(BuildRequest request) {
    List<String> ids =
        diagnostics().stream()
            .filter(each -> each.severity() == Finding.Severity.WARNING)
            .map(each -> each.id().toString())
            .distinct()
            .toList();
    if (request.isOn(Options.STRICT) && !ids.isEmpty()) {
      report(
          Finding.error(
              DiagnosticId.STRICT,
              "--strict allows no warning",
              "Mend what the warnings say, or accept them with --allow "
                  + String.join(",", ids)
                  + ".\nIn a Node app's configuration, \"allow\" can accept one for a single file or package."));
      stopOnError();
    }
  }

  /** Ends the build if an error has been reported. */
  public synchronized void stopOnError() {
    if (!diagnostics.isEmpty() && diagnostics.last().severity() == Finding.Severity.ERROR) {
      throw new Failure(diagnostics());
    }
  }
}
