package jpkg.internal.pipeline;

import java.io.IOException;
import java.util.List;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.Allowance;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.BuildResult;
import jpkg.internal.model.Option;
import jpkg.internal.model.Options;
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

  /**
   * Builds, and makes all other files of a release if the request is for one.
   *
   * @throws Failure with the errors, and the warnings found before them
   */
  public BuildResult run(BuildRequest request, Reporter reporter) {
    reporter.allow(request.list(Options.ALLOW).stream().map(Allowance::everywhere).toList());
    try (App<?, ?> app = kindOf(request).open(request, reporter)) {
      return request.forRelease()
          ? new Releasing(app, request, reporter).run()
          : new Build<>(app, request, reporter).run();
    } catch (IOException | RuntimeException | LinkageError | OutOfMemoryError e) {
      List<Finding> errors = Explanations.explain(e);
      if (errors.isEmpty()) {
        throw new IllegalStateException(e);
      }
      reporter.report(errors);
      if (errors.stream().anyMatch(FileNameEncoding::explains)) {
        reporter.report(FileNameEncoding.error());
      }
      var failure = new Failure(reporter.diagnostics());
      failure.initCause(e);
      throw failure;
    }
  }

  private AppKind kindOf(BuildRequest request) {
    AppKind kind =
        kinds.stream().filter(each -> each.accepts(request.input())).findFirst().orElseThrow();
    for (Option<?> option : kind.foreignOptions()) {
      if (request.asksFor(option)) {
        throw Failure.usage(
            option + " does not apply to a " + kind.title() + " app", "Leave it out.");
      }
    }
    return kind;
  }
}
