package jpkg.internal.node.walk;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import jpkg.api.Diagnostic;
import jpkg.internal.glob.GlobList;
import jpkg.internal.node.resolve.DiskEntry;
import jpkg.internal.node.resolve.Resolver;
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
  private final GlobList ignore;
  private final Outputs outputs;
  private final Set<DiskEntry> secrets = new HashSet<>();
  private final Set<DiskEntry> named = new HashSet<>();

  Exclusions(Walk walk, GlobList ignore, Outputs outputs) {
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
      boolean source = Sources.isScript(entry.name()) || entry.name().endsWith(".json");
      if ((needed || source) && !Outputs.isEarlier(entry)) {
        walk.findings.add(
            Diagnostic.error(
                    "output-is-input",
                    "the output would overwrite this file of the app",
                    "Choose another --output.")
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
    if (Secrets.byName(entry.name()) || Secrets.isPrivateKey(entry)) {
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
    if (ignore.included().isEmpty()) {
      return false;
    }
    String path = walk.configFolder.pathTo(entry);
    return isIgnored(path) && !(entry.isFolder() && mayBringBackFrom(path));
  }

  private boolean mayBringBackFrom(String folder) {
    return ignore.excluded().stream()
        .anyMatch(glob -> glob.entersFolder(folder) || glob.entersFolder(plain(folder)));
  }

  /** Whether {@code ignore} matches a path below a folder, be it there or not. */
  boolean isIgnored(DiskEntry folder, String relative) {
    String above = walk.configFolder.pathTo(folder);
    return isIgnored(above.isEmpty() ? relative : above + "/" + relative);
  }

  private boolean isIgnored(String path) {
    String plain = plain(path);
    return (ignore.covers(path) || ignore.covers(plain))
        && !ignore.excludes(path)
        && !ignore.excludes(plain);
  }

  /** The path as if nothing were hoisted or in pnpm's store: wildcards skip names with a dot. */
  private static String plain(String path) {
    String rest = path;
    while (rest.startsWith("../")) {
      rest = rest.substring(3);
    }
    int store = rest.indexOf(Resolver.NODE_MODULES + "/.");
    int inner = store < 0 ? -1 : rest.indexOf("/" + Resolver.NODE_MODULES + "/", store);
    return inner < 0 ? rest : rest.substring(0, store) + rest.substring(inner + 1);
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
