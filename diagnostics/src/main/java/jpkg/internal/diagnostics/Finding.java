package jpkg.internal.diagnostics;

import org.jspecify.annotations.Nullable;

/**
 * Something that a build has to tell its user.
 *
 * @param file the file or URL that it is about, if any
 * @param line the line in that file, from 1, or 0
 * @param fix what the user can do about it; empty when nothing is needed
 */
public record Finding(
    DiagnosticId id, Severity severity, @Nullable String file, int line, String cause, String fix) {

  /** Only an error fails a build. */
  public enum Severity {
    NOTE,
    WARNING,
    ERROR
  }

  public static Finding note(DiagnosticId id, String cause, String fix) {
    return new Finding(id, Severity.NOTE, null, 0, cause, fix);
  }

  public static Finding warning(DiagnosticId id, String cause, String fix) {
    return new Finding(id, Severity.WARNING, null, 0, cause, fix);
  }

  public static Finding error(DiagnosticId id, String cause, String fix) {
    return new Finding(id, Severity.ERROR, null, 0, cause, fix);
  }

  public Finding at(String file) {
    return at(file, 0);
  }

  public Finding at(String file, int line) {
    return new Finding(id, severity, file, line, cause, fix);
  }
}
