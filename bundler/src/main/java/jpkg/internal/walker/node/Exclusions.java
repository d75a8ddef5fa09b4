package jpkg.internal.walker.node;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.node.IgnoredPaths;
import jpkg.internal.resolve.DiskEntry;
import org.jspecify.annotations.Nullable;

/** What stays out, however it was found. */
final class Exclusions {
  /** Why something stays out. */
  enum Bar {
    IGNORED("\"ignore\" matches it"),
    SECRET("it may hold secrets"),
    HOUSEKEEPING("it belongs to version control or to a package manager"),
    OUTPUT("jpkg wrote it");

    final String clause;

    Bar(String clause) {
      this.clause = clause;
    }
  }

  private final Walk walk;
  private final IgnoredPaths ignore;
  private final Outputs outputs;
  private final Set<DiskEntry> secrets = new HashSet<>();
  private final Set<DiskEntry> named = new HashSet<>();

  Exclusions(Walk walk, IgnoredPaths ignore, Outputs outputs) {
    this.walk = walk;
    this.ignore = ignore;
    this.outputs = outputs;
  }

  /** Lifts all but {@code ignore} from a file that the user named. */
  void allow(DiskEntry file) {
    named.add(file);
  }

  /**
   * What keeps an entry out, if anything. Its folders are taken to have passed.
   *
   * @param needed whether code or configuration asks for it, so that overwriting it loses an input
   */
  @Nullable Bar of(DiskEntry entry, boolean needed) {
    if (isIgnored(entry)) {
      return Bar.IGNORED;
    }
    if (entry.isFile() && outputs.willWrite(entry)) {
      if ((needed || !Outputs.isReplaceable(entry, walk.project.name()))
          && !Outputs.isEarlier(entry)) {
        walk.findings.add(
            Finding.error(
                    DiagnosticId.OUTPUT_IS_INPUT,
                    "the output would overwrite this file of the app",
                    "Choose another --output, or delete the file.")
                .at(walk.findings.shown(entry)));
      }
      return Bar.OUTPUT;
    }
    if (named.contains(entry)) {
      return null;
    }
    if (Leftovers.isHousekeeping(entry)) {
      return Bar.HOUSEKEEPING;
    }
    if (!walk.packages.isOwn(entry)) {
      return null;
    }
    if (Secrets.includes(entry)) {
      secrets.add(entry);
      return Bar.SECRET;
    }
    return entry.isFile() && Outputs.isEarlier(entry) ? Bar.OUTPUT : null;
  }

  /** As {@link #of}, for an entry that a path names, whose folders no listing has passed. */
  @Nullable Bar ofNamed(DiskEntry entry) {
    Bar bar = of(entry, true);
    for (DiskEntry above = entry.folder();
        bar == null && !named.contains(entry) && !above.contains(walk.folder);
        above = above.folder()) {
      if (Leftovers.isVersionControl(above.name())) {
        bar = Bar.HOUSEKEEPING;
      } else if (above.name().startsWith(".env") && walk.packages.isOwn(above)) {
        bar = of(above, false);
      }
    }
    return bar;
  }

  /** Whether an empty folder is there only to take the outputs. */
  boolean awaitsOutput(DiskEntry folder) {
    return outputs.willWrite(folder);
  }

  /** Notes a secret that an ignore file has already kept out, for the summary. */
  void noteIgnored(DiskEntry entry) {
    if (entry.isFile() && Secrets.byName(entry.name())) {
      secrets.add(entry);
    }
  }

  boolean ignoresALink(List<DiskEntry> entries) {
    for (DiskEntry entry : entries) {
      if (entry.isLink() && isIgnored(entry)) {
        return true;
      }
    }
    return false;
  }

  boolean isIgnored(DiskEntry entry) {
    if (ignore.isEmpty()) {
      return false;
    }
    String path = walk.configFolder.pathTo(entry);
    return ignore.covers(path) && !(entry.isFolder() && ignore.mayBringBackFrom(path));
  }

  /** Whether {@code ignore} matches a path below a folder, be it there or not. */
  boolean isIgnored(DiskEntry folder, String relative) {
    String above = walk.configFolder.pathTo(folder);
    return ignore.covers(above.isEmpty() ? relative : above + "/" + relative);
  }

  Set<String> secretsLeftOut() {
    var paths = new TreeSet<String>();
    for (DiskEntry secret : secrets) {
      if (!walk.selection.holds(secret)) {
        paths.add(walk.findings.shown(secret));
      }
    }
    return paths;
  }
}
