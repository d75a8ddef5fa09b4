package jpkg.internal.pipeline;

import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.Reporter;

/** Runs a step for every target at once. Closing stops whatever still runs. */
final class Tasks implements AutoCloseable {
  /** The work for the target with this number. */
  interface Step<T> {
    T run(int target) throws Exception;
  }

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final int targets;
  private final Reporter reporter;

  Tasks(int targets, Reporter reporter) {
    this.targets = targets;
    this.reporter = reporter;
  }

  <T> List<Future<T>> start(Step<T> step) {
    return IntStream.range(0, targets)
        .mapToObj(target -> threads.submit((Callable<T>) () -> step.run(target)))
        .toList();
  }

  /** Waits for all, so that one run tells of every target's errors. */
  <T> List<T> await(List<Future<T>> futures) throws InterruptedIOException {
    var results = new ArrayList<T>();
    for (Future<T> future : futures) {
      try {
        results.add(future.get());
      } catch (ExecutionException e) {
        List<Finding> errors = Explanations.explain(e.getCause() == null ? e : e.getCause());
        if (errors.isEmpty()) {
          throw new IllegalStateException(e.getCause());
        }
        reporter.report(errors);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("the build was interrupted");
      }
    }
    reporter.stopOnError();
    return results;
  }

  <T> List<T> run(Step<T> step) throws InterruptedIOException {
    return await(start(step));
  }

  /** Gives each cancelled step a moment to remove its temporary files. */
  @Override
  public void close() {
    threads.shutdownNow();
    boolean interrupted = Thread.interrupted();
    try {
      threads.awaitTermination(2, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
