package jpkg.api;

import java.util.List;
import java.util.stream.Collectors;

/** A failure that the user can mend. Its diagnostics hold at least one error. */
public final class JpkgException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient List<Diagnostic> diagnostics;

  public JpkgException(Diagnostic error) {
    this(List.of(error));
  }

  public JpkgException(List<Diagnostic> diagnostics) {
    super(diagnostics.stream().map(Diagnostic::cause).collect(Collectors.joining("\n")));
    this.diagnostics = List.copyOf(diagnostics);
  }

  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }
}
