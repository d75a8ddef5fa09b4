package jpkg.internal.walker.node.review;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;

/** What the entry's {@code #!} line asks for. An executable has no system to read it. */
public final class InterpreterLine {
  private static final int LONGEST_HEAD = 1024;

  /** Flags that change only what Node prints, or that supported releases no longer need. */
  private static final String DISPENSABLE =
      "--(no-warnings|no-deprecation|disable-warning|enable-source-maps|trace-[a-z-]+|harmony"
          + "|experimental-(modules|json-modules|require-module|strip-types|sqlite|fetch))(=.*)?";

  private InterpreterLine() {}

  public static List<Finding> review(Path entry, List<String> bakedOptions) throws IOException {
    String head;
    try (var in = Files.newInputStream(entry)) {
      head = new String(in.readNBytes(LONGEST_HEAD), UTF_8);
    }
    return head.startsWith("#!")
        ? review(head, bakedOptions).stream().map(found -> found.at(entry.toString(), 1)).toList()
        : List.of();
  }

  public static List<Finding> review(String head, List<String> bakedOptions) {
    Matcher other =
        Pattern.compile("#!(?!.*node).*?\\b((ba|da|z|k)?sh|python3?|perl|ruby)\\b").matcher(head);
    if (other.lookingAt()) {
      // A script that is both shell and JavaScript hides its shell in a comment.
      boolean isBoth = head.substring(other.end()).matches("(?s)[^\\n]*\\n\\s*([\"'`]|/[/*]).*");
      return isBoth
          ? List.of()
          : List.of(
              Finding.error(
                  DiagnosticId.FOREIGN_ENTRY,
                  "the entry is a script for " + other.group(1) + ", not for Node",
                  "Name the JavaScript file that it starts as the input."));
    }
    Matcher node = Pattern.compile("#!.*?\\bnode[ \\t]+(-.*)").matcher(head);
    if (!node.lookingAt()) {
      return List.of();
    }
    List<String> missing =
        Pattern.compile("\\s+(?=-)")
            .splitAsStream(node.group(1).strip())
            .map(flag -> flag.replaceFirst("\\s+", "=").replaceFirst("^-r=", "--require="))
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
