package jpkg.api;

import java.util.List;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;

/** Gives the pipeline's records their public forms, so that the two can change apart. */
final class Conversions {
  private Conversions() {}

  static BuildResult result(jpkg.internal.model.BuildResult result) {
    return new BuildResult(
        result.executables().stream().map(Conversions::executable).toList(),
        result.releaseFiles(),
        result.privateFiles().secretsLeftOut(),
        diagnostics(result.diagnostics()),
        result.dryRun());
  }

  static JpkgException exception(Failure failure) {
    var exception = new JpkgException(diagnostics(failure.diagnostics()));
    exception.initCause(failure.getCause());
    return exception;
  }

  private static BuildResult.Executable executable(
      jpkg.internal.model.BuildResult.Executable output) {
    return new BuildResult.Executable(
        output.target(),
        output.path(),
        output.size(),
        output.runtimeSize(),
        output.packages().stream()
            .map(
                each ->
                    new BuildResult.PackageSize(each.name(), each.own(), each.files(), each.size()))
            .toList(),
        output.files().stream()
            .map(
                each ->
                    new BuildResult.PackedFile(
                        each.path(), each.size(), each.reason(), each.unreferenced()))
            .toList(),
        output.prunedFiles(),
        output.prunedSize());
  }

  private static List<Diagnostic> diagnostics(List<Finding> findings) {
    return findings.stream()
        .map(
            each ->
                new Diagnostic(
                    each.id().toString(),
                    Diagnostic.Severity.valueOf(each.severity().name()),
                    each.file(),
                    each.line(),
                    each.cause(),
                    each.fix()))
        .toList();
  }
}
