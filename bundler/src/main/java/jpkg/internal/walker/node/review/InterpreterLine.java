package jpkg.internal.walker.node.review;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.scan.Shebang;
import jpkg.internal.vfs.Content;

/** What the entry's {@code #!} line asks for. An executable has no system to read it. */
public final class InterpreterLine {

  /** Flags that change only what Node prints, or that supported releases no longer need. */
  private static final String DISPENSABLE =
      "--(no-warnings|no-deprecation|disable-warning|enable-source-maps|trace-[a-z-]+|harmony"
          + "|experimental-(modules|json-modules|require-module|strip-types|sqlite|fetch))(=.*)?";

  private InterpreterLine() {}

  public static List<Finding> review(Path entry, List<String> bakedOptions) throws IOException {
    return review(Content.of(entry).head(Shebang.LONGEST), bakedOptions).stream()
        .map(found -> found.at(entry.toString(), 1))
        .toList();
  }

  static List<Finding> review(byte[] head, List<String> bakedOptions) {
    Optional<Shebang> line = Shebang.of(head);
    Optional<String> other = line.flatMap(Shebang::otherInterpreter);
    if (other.isPresent()) {
      // A script that is both shell and JavaScript hides its shell in a comment.
      boolean isBoth = new String(head, UTF_8).matches("(?s)[^\\n]*\\n\\s*([\"'`]|/[/*]).*");
      return isBoth
          ? List.of()
          : List.of(
              Finding.error(
                  DiagnosticId.FOREIGN_ENTRY,
                  "the entry is a script for " + other.get() + ", not for Node",
                  "Name the JavaScript file that it starts as the input."));
    }
    List<String> missing =
        line.map(Shebang::nodeFlags).orElse(List.of()).stream()
            .filter(flag -> !flag.equals("--") && !flag.matches(DISPENSABLE))
            .filter(
                flag -> bakedOptions.stream().noneMatch(baked -> name(baked).equals(name(flag))))
            .toList();
    return missing.isEmpty()
        ? List.of()
        : List.of(
            Finding.warning(
                DiagnosticId.INTERPRETER_FLAGS,
                "its #! line starts Node with flags that the executable won't have",
                "Bake them in with --options=" + String.join(",", missing) + "."));
  }

  private static String name(String flag) {
    return flag.split("=", -1)[0].replace('_', '-');
  }
}
