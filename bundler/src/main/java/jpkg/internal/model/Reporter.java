package jpkg.internal.model;

import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import jpkg.api.Diagnostic;
import jpkg.api.JpkgException;
import jpkg.api.ProgressListener;

/**
 * Collects what the stages of one build have to say, from any thread. Diagnostics come out sorted
 * and once each, whichever target found them first.
 */
public final class Reporter {
  private final TreeSet<Diagnostic> diagnostics =
      new TreeSet<>(
          Comparator.comparing(Diagnostic::severity)
              .thenComparing(diagnostic -> Objects.toString(diagnostic.file(), ""))
              .thenComparingInt(Diagnostic::line)
              .thenComparing(Diagnostic::cause));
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

  public void report(Diagnostic diagnostic) {
    report(List.of(diagnostic));
  }

  public synchronized void report(List<Diagnostic> found) {
    diagnostics.addAll(found);
  }

  public synchronized List<Diagnostic> diagnostics() {
    return List.copyOf(diagnostics);
  }

  /** Ends the build if an error has been reported. */
  public synchronized void stopOnError() {
    if (!diagnostics.isEmpty() && diagnostics.last().severity() == Diagnostic.Severity.ERROR) {
      throw new JpkgException(new ArrayList<>(diagnostics));
    }
  }
}
