package jpkg.internal.model;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.FetchListener;
import jpkg.internal.fetch.FetchSettings;
import jpkg.internal.fetch.RuntimeSource;

/** Speaks to the fetch module on a build's behalf. */
public final class Fetching {
  private Fetching() {}

  /** The settings that the environment and the flags give, but for {@code --runtime}. */
  public static FetchSettings settings(BuildRequest request) {
    FetchSettings settings =
        FetchSettings.from(request.environment())
            .withOffline(request.isOn(Options.OFFLINE))
            .withProject(request.folder());
    RuntimeSource source = request.get(Options.RUNTIME_SOURCE);
    return source == null ? settings : settings.withSource(source);
  }

  public static FetchListener listener(Reporter reporter) {
    return new FetchListener() {
      private final Map<String, Long> running = new ConcurrentHashMap<>();

      @Override
      public void started(String what) {
        progress(what, 0, -1);
      }

      @Override
      public void progress(String what, long done, long total) {
        running.put(what, done);
        // Only finished() ends a step.
        if (done != total) {
          reporter.listener().onProgress(what, done, total);
        }
      }

      @Override
      public void finished(String what) {
        Long done = running.remove(what);
        if (done != null) {
          reporter.listener().onProgress(what, done, done);
        }
      }

      @Override
      public void restate(Finding note) {
        reporter.restate(note);
      }

      @Override
      public void warning(DiagnosticId id, String cause, String fix) {
        reporter.report(Finding.warning(id, cause, fix));
      }
    };
  }
}
