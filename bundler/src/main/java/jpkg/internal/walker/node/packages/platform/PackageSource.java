package jpkg.internal.walker.node.packages.platform;

import java.nio.file.Path;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.fetch.FetchListener;
import jpkg.internal.fetch.FetchSettings;
import jpkg.internal.fetch.Npm;
import org.jspecify.annotations.Nullable;

/** Where the packages for other targets come from. */
public interface PackageSource {
  /** The folder that holds a release's files. Absent in a dry run, unless it is at hand. */
  @Nullable Path fetch(String name, String version, @Nullable String integrity);

  static PackageSource npm(FetchSettings settings, FetchListener listener, boolean dryRun) {
    var npm = new Npm(settings.withOffline(settings.offline() || dryRun), listener);
    return (name, version, integrity) -> {
      try {
        return npm.fetch(name, version, integrity);
      } catch (Failure e) {
        if (e.error().id() == DiagnosticId.OFFLINE && !settings.offline()) {
          return null;
        }
        throw e;
      }
    };
  }
}
