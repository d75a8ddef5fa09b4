package jpkg.internal.model;

import org.jspecify.annotations.Nullable;

/**
 * Why a file ships. Following {@code from} always ends at a file whose {@code from} is absent.
 *
 * @param from the shipped file that asked for this one
 * @param line the line in that file, from 1, or 0
 * @param detail the specifier, package name or glob that named it
 */
public record Reason(Rule rule, @Nullable String from, int line, String detail) {
  /** The rules of "what ships". Executables store these names. */
  public enum Rule {
    ENTRY,
    /** Code in the entry's graph names it. */
    GRAPH,
    /** A manifest declares its package. */
    DEPENDENCY,
    /** Its package ships whole. */
    PACKAGE,
    /** It is own code that nothing excludes. */
    OWN_FILES,
    /** The configuration names it. */
    CONFIG,
    /** It is a part of the runtime. */
    RUNTIME
  }
}
