package jpkg.internal.pipeline;

import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import jpkg.api.BuildResult;
import jpkg.api.Diagnostic;
import jpkg.api.JpkgException;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Flag;
import jpkg.internal.model.Flags;
import jpkg.internal.model.Reporter;

/** The one way from a request to executables, for both command lines and the Java API. */
public final class Pipeline {
  private final List<AppKind> kinds;

  /** The first kind that accepts an input builds it; the last must accept every input. */
  Pipeline(List<AppKind> kinds) {
    this.kinds = kinds;
  }

  public static Pipeline standard() {
    return new Pipeline(List.of(new JvmKind(), new NodeKind()));
  }

  /** The flags of every kind. */
  public List<Flag> flags() {
    var flags = new LinkedHashSet<>(Flags.ALL);
    kinds.forEach(kind -> flags.addAll(kind.flags()));
    return List.copyOf(flags);
  }

  /**
   * Builds.
   *
   * @throws JpkgException with the errors, and the warnings found before them
   */
  public BuildResult run(BuildRequest request, Reporter reporter) {
    try (App<?, ?> app = kindOf(request).open(request, reporter)) {
      return new Build<>(app, reporter).run();
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      List<Diagnostic> errors = Explanations.explain(e);
      if (errors.isEmpty()) {
        throw new IllegalStateException(e);
      }
      reporter.report(errors);
      if (errors.stream().anyMatch(FileNameEncoding::explains)) {
        reporter.report(FileNameEncoding.error());
      }
      var failure = new JpkgException(reporter.diagnostics());
      failure.initCause(e);
      throw failure;
    }
  }

  private AppKind kindOf(BuildRequest request) {
    AppKind kind =
        kinds.stream().filter(each -> each.accepts(request.input())).findFirst().orElseThrow();
    for (Flag flag : flags()) {
      if (request.has(flag) && !Flags.ALL.contains(flag) && !kind.flags().contains(flag)) {
        throw new JpkgException(
            Diagnostic.error(
                "usage", flag + " does not apply to a " + kind.title() + " app", "Leave it out."));
      }
    }
    return kind;
  }
}
