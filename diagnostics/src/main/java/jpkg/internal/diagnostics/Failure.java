package jpkg.internal.diagnostics;

import java.util.List;
import java.util.stream.Collectors;

/** A failure that the user can mend. Its diagnostics hold at least one error. */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient List<Finding> diagnostics;

  public Failure(Finding error) {
    this(List.of(error));
  }

  public Failure(List<Finding> diagnostics) {
    super(diagnostics.stream().map(Finding::cause).collect(Collectors.joining("\n")));
    this.diagnostics = List.copyOf(diagnostics);
  }

  public List<Finding> diagnostics() {
    return diagnostics;
  }
}
