package jpkg.api;

import org.jspecify.annotations.Nullable;

/**
 * Something that a build has to tell its user.
 *
 * @param id a stable name for the kind of finding, such as {@code missing-dependency}
 * @param file the file or URL that it is about, if any
 * @param line the line in that file, from 1, or 0
 * @param fix what the user can do about it; empty when nothing is needed
 */
public record Diagnostic(
    String id, Severity severity, @Nullable String file, int line, String cause, String fix) {

  /** Only an error fails a build. */
  public enum Severity {
    NOTE,
    WARNING,
    ERROR
  }

  public static Diagnostic note(String id, String cause, String fix) {
    return new Diagnostic(id, Severity.NOTE, null, 0, cause, fix);
  }

  public static Diagnostic warning(String id, String cause, String fix) {
    return new Diagnostic(id, Severity.WARNING, null, 0, cause, fix);
  }

  public static Diagnostic error(String id, String cause, String fix) {
    return new Diagnostic(id, Severity.ERROR, null, 0, cause, fix);
  }

  public Diagnostic at(String file) {
    return at(file, 0);
  }

  public Diagnostic at(String file, int line) {
    return new Diagnostic(id, severity, file, line, cause, fix);
  }
}
