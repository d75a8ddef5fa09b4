package jpkg.internal.walker.node.common;

import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingDeque;

/**
 * Spare cores that read ahead of the walk. Their work only fills caches, so its timing changes no
 * result. They take the newest task, as the walk itself needs the oldest next.
 */
public final class Background implements AutoCloseable {
  private static final int MAX_THREADS = 4;

  private final BlockingDeque<Runnable> tasks = new LinkedBlockingDeque<>();
  private final List<Thread> threads = new ArrayList<>();
  private final int limit;

  /** With no thread, each task runs when its result is awaited. */
  public Background(int threads) {
    limit = threads;
  }

  public static Background onSpareCores() {
    return new Background(Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors() - 1));
  }

  public void offer(Runnable task) {
    if (limit > 0) {
      tasks.add(task);
    }
    if (threads.size() < limit) {
      var thread = new Thread(this::work, "jpkg-walk");
      thread.setDaemon(true);
      threads.add(thread);
      thread.start();
    }
  }

  /** The result of a task that was offered. If no spare core has begun it, this thread does. */
  public static <T> T await(FutureTask<T> task) {
    task.run();
    try {
      return task.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UncheckedIOException(new InterruptedIOException("the build was interrupted"));
    }
  }

  private void work() {
    try {
      while (true) {
        tasks.takeLast().run();
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    tasks.clear();
    threads.forEach(Thread::interrupt);
  }
}
