package jpkg.internal.fetch;

import jpkg.internal.diagnostics.DiagnosticId;

/** A failure that the user can mend. The message is its cause. */
public final class FetchException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final DiagnosticId id;
  private final String fix;

  public FetchException(DiagnosticId id, String cause, String fix) {
    super(cause);
    this.id = id;
    this.fix = fix;
  }

  /** A stable name for the kind of failure. */
  public DiagnosticId id() {
    return id;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }

  public String fix() {
    return fix;
  }
}
