package jpkg.internal.model.node;

import java.util.List;

/**
 * A JavaScript or TypeScript file that the entry's graph reaches.
 *
 * @param imports its literal specifiers that resolve to shipped files
 */
public record SourceModule(String path, Format format, List<Import> imports) {
  /** What the file's extension and its package's {@code type} say. */
  public enum Format {
    COMMONJS,
    MODULE,
    /** Neither says: Node tries CommonJS, then an ES module. */
    AMBIGUOUS,
    /** Its package.json is broken, and it is for Node to say so. */
    UNKNOWN
  }

  /**
   * An answer of Node's resolver, under the default conditions.
   *
   * @param esm whether the rules of {@code import} applied, and not those of {@code require}
   * @param path the shipped file, with links resolved
   * @param guarded whether the module can do without it, as inside a {@code try}
   */
  public record Import(String specifier, boolean esm, String path, boolean guarded) {}
}
