package jpkg.internal.walker.node.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.glob.IgnoreRule;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.walker.node.common.Walk;
import org.jspecify.annotations.Nullable;

/** The ignore files of one name, from a top folder down, as git reads them. */
public final class IgnoreFiles {
  static final String GIT = ".gitignore";
  public static final String NPM = ".npmignore";

  /** The rules of one folder, and those that come from above. */
  private record Layer(DiskEntry folder, List<IgnoreRule> rules, @Nullable Layer above) {}

  private final String fileName;
  private final DiskEntry top;
  private final Walk walk;
  private final Map<DiskEntry, Layer> levels = new HashMap<>();
  private final Set<IgnoreRule> lifted = new HashSet<>();

  public IgnoreFiles(String fileName, DiskEntry top, Walk walk) {
    this.fileName = fileName;
    this.top = top;
    this.walk = walk;
  }

  /** Whether a rule excludes the entry itself. */
  public boolean excludes(DiskEntry entry) {
    return excludes(entry.folder(), entry.name(), entry.isFolder());
  }

  public boolean excludes(DiskEntry parent, String name, boolean isFolder) {
    return excluding(parent, name, isFolder) != null;
  }

  void readIn(DiskEntry folder) {
    levelOf(folder);
  }

  /** Disregards a rule from above, such as {@code dist/*}, that excludes a whole package. */
  void liftRuleOnAllOf(DiskEntry packageRoot) {
    IgnoreRule rule = excluding(packageRoot, PackageJson.FILE_NAME, false);
    if (rule != null
        && rule.equals(excluding(packageRoot, "\0", false))
        && !levelOf(packageRoot).rules().contains(rule)) {
      lifted.add(rule);
    }
  }

  private @Nullable IgnoreRule excluding(DiskEntry folder, String name, boolean isFolder) {
    for (Layer level = levelOf(folder); level != null; level = level.above()) {
      if (level.rules().isEmpty()) {
        continue;
      }
      String path = level.folder() == folder ? name : level.folder().pathTo(folder) + "/" + name;
      for (int i = level.rules().size() - 1; i >= 0; i--) {
        IgnoreRule rule = level.rules().get(i);
        if (rule.matches(path, name, isFolder) && !lifted.contains(rule)) {
          return rule.negated() ? null : rule;
        }
      }
    }
    return null;
  }

  private Layer levelOf(DiskEntry folder) {
    Layer level = levels.get(folder);
    if (level == null) {
      var rules = new ArrayList<IgnoreRule>();
      boolean isRepository = folder.child(".git") != null;
      if (folder == top || !folder.contains(top)) {
        if (isRepository && fileName.equals(GIT)) {
          read(folder.find(".git/info/exclude"), rules);
        }
        read(folder.find(fileName), rules);
      }
      boolean outermost = isRepository || folder.contains(top) || folder.parent() == null;
      level = new Layer(folder, rules, outermost ? null : levelOf(folder.folder()));
      levels.put(folder, level);
    }
    return level;
  }

  private void read(@Nullable DiskEntry file, List<IgnoreRule> rules) {
    if (file == null || !file.isFile()) {
      return;
    }
    try {
      String text = new String(Files.readAllBytes(file.path()), UTF_8);
      boolean isBinary = text.indexOf('\0') >= 0;
      boolean isOneLineToGit =
          fileName.equals(GIT)
              && top.child(".git") != null
              && text.indexOf('\n') < 0
              && text.strip().indexOf('\r') >= 0;
      if (isBinary || isOneLineToGit) {
        String cause =
            isBinary ? "it is not UTF-8 text" : "its lines end in CR alone, which git doesn't read";
        walk.report(
            Finding.error(
                    DiagnosticId.UNREADABLE_IGNORE_FILE,
                    cause + ", so what it lists would ship",
                    "Save it as UTF-8, with LF or CRLF.")
                .at(walk.tree.shown(file)));
      }
      rules.addAll(IgnoreRule.parse(text));
    } catch (IOException e) {
      throw new Failure(walk.tree.unreadable(file));
    }
  }
}
