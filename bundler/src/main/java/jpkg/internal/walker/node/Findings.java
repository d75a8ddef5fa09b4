package jpkg.internal.walker.node;

import com.google.gson.JsonPrimitive;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.glob.Glob;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.PackageJson;

/** A walk's diagnostics. Their paths are from the project's folder. */
final class Findings {
  private final DiskEntry projectFolder;
  private final DiskEntry configFolder;
  private final String configName;
  private final Set<Finding> all = new LinkedHashSet<>();

  Findings(DiskEntry projectFolder, DiskEntry configFolder, String configName) {
    this.projectFolder = projectFolder;
    this.configFolder = configFolder;
    this.configName = configName;
  }

  String shown(DiskEntry entry) {
    return entry == projectFolder ? "." : projectFolder.pathTo(entry);
  }

  void add(Finding diagnostic) {
    all.add(diagnostic);
  }

  void warn(DiagnosticId id, DiskEntry file, int line, String cause, String fix) {
    all.add(Finding.warning(id, cause, fix).at(shown(file), line));
  }

  Finding unreadable(DiskEntry entry) {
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
   * @throws Failure with the errors, if there are any
   */
  List<Finding> sorted() {
    var sorted = new ArrayList<>(all);
    if (sorted.isEmpty()) {
      return List.of();
    }
    sorted.sort(
        Comparator.comparing((Finding found) -> String.valueOf(found.file()))
            .thenComparingInt(Finding::line));
    List<Finding> errors =
        sorted.stream().filter(found -> found.severity() == Finding.Weight.ERROR).toList();
    if (!errors.isEmpty()) {
      throw new Failure(errors);
    }
    return List.copyOf(sorted);
  }
}
