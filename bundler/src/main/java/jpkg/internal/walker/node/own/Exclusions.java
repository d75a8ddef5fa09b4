package jpkg.internal.walker.node.own;

import java.util.HashSet;
import java.util.Set;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.walker.node.common.Exclusion;
import jpkg.internal.walker.node.common.Leftovers;
import jpkg.internal.walker.node.common.PendingReason;
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.common.Walk;
import jpkg.internal.walker.node.secrets.Secrets;
import org.jspecify.annotations.Nullable;

/** What stays out, however it was found. */
public final class Exclusions {

  private final SourceTree tree;
  private final Walk walk;
  private final Outputs outputs;
  private final Set<DiskEntry> secrets = new HashSet<>();
  private final Set<DiskEntry> named = new HashSet<>();

  private final Set<DiskEntry> unwanted = new HashSet<>();

  Exclusions(Walk walk, Outputs outputs) {
    this.walk = walk;
    tree = walk.tree;
    named.addAll(tree.entries());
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
  public @Nullable Exclusion of(DiskEntry entry, boolean needed) {
    if (tree.isIgnored(entry)) {
      return Exclusion.IGNORED;
    }
    if (entry.isFile() && outputs.willWrite(entry)) {
      if ((needed || !Outputs.isReplaceable(entry, tree.project().name()))
          && !Outputs.isEarlier(entry)) {
        walk.report(
            Finding.error(
                    DiagnosticId.OUTPUT_IS_INPUT,
                    "the output would overwrite this file of the app",
                    "Choose another --output, or delete the file.")
                .at(tree.shown(entry)));
      }
      return Exclusion.OUTPUT;
    }
    if (outputs.isWithheld(entry)) {
      return Exclusion.OUTPUT;
    }
    if (named.contains(entry)) {
      return null;
    }
    if (Leftovers.isHousekeeping(entry)) {
      return Exclusion.HOUSEKEEPING;
    }
    if (!tree.isOwn(entry)) {
      return null;
    }
    if (Secrets.includes(entry)) {
      secrets.add(entry);
      return Exclusion.SECRET;
    }
    return entry.isFile() && Outputs.isEarlier(entry) ? Exclusion.OUTPUT : null;
  }

  /** As {@link #of}, for an entry that a path names, whose folders no listing has passed. */
  public @Nullable Exclusion ofNamed(DiskEntry entry) {
    Exclusion exclusion = of(entry, true);
    for (DiskEntry above = entry.folder();
        exclusion == null && !named.contains(entry) && !above.contains(tree.folder());
        above = above.folder()) {
      if (Leftovers.isVersionControl(above.name())) {
        exclusion = Exclusion.HOUSEKEEPING;
      } else if (above.name().startsWith(".env") && tree.isOwn(above)) {
        exclusion = of(above, false);
      }
    }
    return exclusion;
  }

  /** Ships a folder's package.json, and returns it if there is one that ships. */
  public @Nullable DiskEntry shipManifest(DiskEntry folder, PendingReason why) {
    DiskEntry file = Manifests.fileIn(folder);
    if (file != null && !walk.selection.holds(file)) {
      if (of(file, true) != null) {
        return null;
      }
      walk.selection.addThrough(file, why);
    }
    return file;
  }

  /** Whether an empty folder is there only to take the outputs. */
  boolean awaitsOutput(DiskEntry folder) {
    return outputs.willWrite(folder);
  }

  /** Notes what an ignore file has kept out of a listing. */
  void noteIgnored(DiskEntry entry) {
    if (entry.isFile() && Secrets.byName(entry.name())) {
      secrets.add(entry);
    }
  }

  /** Notes a {@code must-exclude} hint. */
  public void keepOutOfListings(DiskEntry file) {
    unwanted.add(file);
  }

  boolean isKeptOutOfListings(DiskEntry file) {
    return unwanted.contains(file);
  }

  /** Those that were met, even if {@code assets} shipped them after all. */
  public Set<DiskEntry> secrets() {
    return Set.copyOf(secrets);
  }
}
