package jpkg.internal.walker.node;

import com.google.gson.JsonPrimitive;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import jpkg.api.Diagnostic;
import jpkg.api.JpkgException;
import jpkg.internal.glob.Glob;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.PackageJson;

/** A walk's diagnostics. Their paths are from the project's folder. */
final class Findings {
  private final DiskEntry projectFolder;
  private final DiskEntry configFolder;
  private final String configName;
  private final Set<Diagnostic> all = new LinkedHashSet<>();

  Findings(DiskEntry projectFolder, DiskEntry configFolder, String configName) {
    this.projectFolder = projectFolder;
    this.configFolder = configFolder;
    this.configName = configName;
  }

  String shown(DiskEntry entry) {
    return entry == projectFolder ? "." : projectFolder.pathTo(entry);
  }

  void add(Diagnostic diagnostic) {
    all.add(diagnostic);
  }

  void warn(String id, DiskEntry file, int line, String cause, String fix) {
    all.add(Diagnostic.warning(id, cause, fix).at(shown(file), line));
  }

  Diagnostic unreadable(DiskEntry entry) {
    return PackageJson.unreadable(shown(entry));
  }

  /** The advice that gives the line of configuration which ships this file or folder. */
  String adviceToShip(String key, DiskEntry entry) {
    String glob = Glob.escape(configFolder.pathTo(entry)) + (entry.isFolder() ? "/**" : "");
    String line = "\"" + key + "\": [" + new JsonPrimitive(glob) + "]";
    return configName.endsWith(PackageJson.FILE_NAME)
        ? "To ship it, add \"pkg\": {" + line + "} to " + configName + "."
        : "To ship it, add " + line + " to " + configName + ".";
  }

  /**
   * All findings, by file and line.
   *
   * @throws JpkgException with the errors, if there are any
   */
  List<Diagnostic> sorted() {
    var sorted = new ArrayList<>(all);
    if (sorted.isEmpty()) {
      return List.of();
    }
    sorted.sort(
        Comparator.comparing((Diagnostic found) -> String.valueOf(found.file()))
            .thenComparingInt(Diagnostic::line));
    List<Diagnostic> errors =
        sorted.stream().filter(found -> found.severity() == Diagnostic.Severity.ERROR).toList();
    if (!errors.isEmpty()) {
      throw new JpkgException(errors);
    }
    return List.copyOf(sorted);
  }
}
