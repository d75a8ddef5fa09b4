package jpkg.internal.glob;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A line of a .gitignore or .npmignore file. */
public final class IgnoreRule {
  private final boolean negated;
  private final boolean foldersOnly;
  private final NamePattern lastName;
  private final @Nullable Glob anchored;

  private IgnoreRule(String line) {
    negated = line.startsWith("!");
    foldersOnly = line.endsWith("/");
    String pattern = line.substring(negated ? 1 : 0, line.length() - (foldersOnly ? 1 : 0));
    pattern = withoutGroups(pattern.endsWith("/**") ? pattern + "/*" : pattern);
    anchored = pattern.contains("/") ? Glob.of(pattern) : null;
    lastName = new NamePattern(pattern.substring(pattern.lastIndexOf('/') + 1), true);
  }

  /** The rules of a file, in order. The last that matches a path decides. */
  public static List<IgnoreRule> parse(String text) {
    var rules = new ArrayList<IgnoreRule>();
    for (String raw : text.substring(text.startsWith("\uFEFF") ? 1 : 0).lines().toList()) {
      String line = raw.stripTrailing();
      if (line.endsWith("\\") && raw.length() > line.length()) {
        line += " ";
      }
      // Escaping may double a line, and no path is as long as a glob's limit.
      if (!line.isEmpty() && !line.startsWith("#") && line.length() < Glob.MAX_LENGTH / 2 - 2) {
        rules.add(new IgnoreRule(line));
      }
    }
    return rules;
  }

  /** Whether a match brings a path back. */
  public boolean negated() {
    return negated;
  }

  /** Tests a path from the ignore file's folder, whose last part is {@code name}. */
  public boolean matches(String path, String name, boolean folder) {
    return (folder || !foldersOnly)
        && lastName.matches(name)
        && (anchored == null || anchored.matches(path));
  }

  /** Git gives braces and parentheses no meaning. */
  private static String withoutGroups(String pattern) {
    var plain = new StringBuilder();
    for (int i = 0; i < pattern.length(); i++) {
      char c = pattern.charAt(i);
      if (c == '\\' && i + 1 < pattern.length()) {
        plain.append(c).append(pattern.charAt(++i));
      } else {
        plain.append("{}()".indexOf(c) >= 0 ? "\\" : "").append(c);
      }
    }
    return plain.toString();
  }
}
