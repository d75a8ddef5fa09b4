package jpkg.internal.diagnostics;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something that a build has to tell its user.
 *
 * @param file the file or URL that it is about, if any
 * @param line the line in that file, from 1, or 0
 * @param fix what the user can do about it; empty when nothing is needed
 * @param named the other paths that it is about: absolute, or from the project's folder
 */
public record Finding(
    DiagnosticId id,
    Severity severity,
    @Nullable String file,
    int line,
    String cause,
    String fix,
    List<String> named) {

  /** Only an error fails a build. */
  public enum Severity {
    NOTE,
    WARNING,
    ERROR
  }

  public static Finding note(DiagnosticId id, String cause, String fix) {
    return new Finding(id, Severity.NOTE, null, 0, cause, fix, List.of());
  }

  public static Finding warning(DiagnosticId id, String cause, String fix) {
    return new Finding(id, Severity.WARNING, null, 0, cause, fix, List.of());
  }

  public static Finding error(DiagnosticId id, String cause, String fix) {
    return new Finding(id, Severity.ERROR, null, 0, cause, fix, List.of());
  }

  public Finding at(String file) {
    return at(file, 0);
  }

  public Finding at(String file, int line) {
    return new Finding(id, severity, file, line, cause, fix, named);
  }

  /** Lets the user accept it by this path too, and by the package that holds the path. */
  public Finding naming(String path) {
    List<String> all = Stream.concat(named.stream(), Stream.of(path)).toList();
    return new Finding(id, severity, file, line, cause, fix, all);
  }

  /** As {@link #naming}, for a package, be it installed or not. */
  public Finding namingPackage(String name) {
    return naming("node_modules/" + name);
  }

  public Finding withFix(String other) {
    return new Finding(id, severity, file, line, cause, other, named);
  }

  /** Its file, and the others that it names. */
  public List<String> subjects() {
    return Stream.concat(Stream.ofNullable(file), named.stream()).toList();
  }
}
