package jpkg.internal.walker.node.common;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.node.PackageRules;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.walker.node.common.NodePackage.Need;
import org.jspecify.annotations.Nullable;

/**
 * What one part of the walker has found. Parts return leads and never call each other. A list of
 * leads is followed in order, each to its end before the next. A {@code trail} holds the links and
 * manifests on the way to something.
 */
public sealed interface Lead {
  /** A file, link or empty folder ships. */
  record Ship(DiskEntry entry, PendingReason why) implements Lead {}

  /** A link ships if, in the end, what it leads to does. */
  record OfferLink(DiskEntry link, PendingReason why) implements Lead {}

  /** If {@code end} ships, so does the way to it, which passes through the folder {@code top}. */
  record Way(DiskEntry end, List<DiskEntry> trail, @Nullable DiskEntry top, PendingReason why)
      implements Lead {}

  /** What a shipped script names is to be followed. */
  record Visit(DiskEntry script, Certainty level) implements Lead {}

  /** Code loads or reads a file. A guess doesn't count if ignore files hide the file. */
  record NamedFile(CallSite site, DiskEntry file, List<DiskEntry> trail, boolean guess)
      implements Lead {}

  /** Code builds the path of a file, or of a folder whose names start with {@code prefix}. */
  record NamedPath(CallSite site, DiskEntry entry, List<DiskEntry> trail, String prefix)
      implements Lead {}

  /** A named file whose package may ship. */
  record Admitted(CallSite site, DiskEntry file, List<DiskEntry> trail, @Nullable NodePackage owner)
      implements Lead {}

  /** A {@code must-exclude} hint keeps a file out of listings. */
  record Unwanted(DiskEntry file) implements Lead {}

  /** {@code scripts} has shipped a file. */
  record ConfiguredScript(DiskEntry file) implements Lead {}

  /** Configuration has patches for the files below a folder. */
  record Patches(PackageRules rules, DiskEntry folder, boolean byUser) implements Lead {}

  /** The package in a folder ships. */
  record NeededPackage(DiskEntry root, List<DiskEntry> trail, PendingReason why) implements Lead {}

  /** A manifest in {@code folder} declares packages. */
  record Declared(DiskEntry folder, Map<String, Need> needs, DiskEntry declarer) implements Lead {}

  /** A lead that counts unless the package is installed for development alone. */
  record UnlessForDevelopment(DiskEntry root, Lead lead) implements Lead {}

  /** An entry of node_modules/.bin ships, as a link, if its program does. */
  record CommandLink(DiskEntry command, DiskEntry program, PendingReason why) implements Lead {}

  record Report(Finding finding) implements Lead {}

  record ForReview(PossibleWarning warning) implements Lead {}

  /** Leads that a part will give when the walk has come to that stage. */
  record Later(Stage stage, Supplier<List<Lead>> leads) implements Lead {}
}
