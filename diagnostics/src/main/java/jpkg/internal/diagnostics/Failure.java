package jpkg.internal.diagnostics;

import java.util.List;
import java.util.stream.Collectors;

/** A failure that the user can mend. Its diagnostics end with an error. */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient List<Finding> diagnostics;

  public Failure(DiagnosticId id, String cause, String fix) {
    this(Finding.error(id, cause, fix));
  }

  public Failure(Finding error) {
    this(List.of(error));
  }

  public Failure(List<Finding> diagnostics) {
    super(diagnostics.stream().map(Finding::cause).collect(Collectors.joining("\n")));
    this.diagnostics = List.copyOf(diagnostics);
  }

  /** The command line is wrong. */
  public static Failure usage(String cause, String fix) {
    return new Failure(DiagnosticId.USAGE, cause, fix);
  }

  public List<Finding> diagnostics() {
    return diagnostics;
  }

  /** The last error, which is often the only diagnostic. */
  public Finding error() {
    return diagnostics.get(diagnostics.size() - 1);
  }
}
