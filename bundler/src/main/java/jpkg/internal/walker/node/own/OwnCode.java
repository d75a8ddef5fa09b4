package jpkg.internal.walker.node.own;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.walker.node.common.Background;
import jpkg.internal.walker.node.common.Bar;
import jpkg.internal.walker.node.common.Lead;
import jpkg.internal.walker.node.common.NodePackage;
import jpkg.internal.walker.node.common.Site;
import jpkg.internal.walker.node.common.SourceTree;
import org.jspecify.annotations.Nullable;

/** The face of this package: answers which of the user's files ship, and what stays out. */
public final class OwnCode {
  /**
   * What the rules for own code have learned in a walk.
   *
   * @param assets the files that {@code assets} names and {@code scripts} doesn't
   * @param secrets those that were met, even if {@code assets} shipped them after all
   * @param listedFolders the folders that rule 3 has covered
   */
  public record Verdicts(
      Set<DiskEntry> assets,
      Set<DiskEntry> secrets,
      Set<DiskEntry> listedFolders,
      List<Finding> errors) {}

  private final List<Finding> errors = new ArrayList<>();
  private final Exclusions exclusions;
  private final Lister lister;
  private final OwnFiles files;
  private final NamedFolders folders;
  private final ConfiguredFiles configured;

  /** None of {@code outputs}, the files that the build will write, ships. */
  public OwnCode(SourceTree tree, List<Path> outputs, Background background) {
    exclusions = new Exclusions(tree, new Outputs(tree.folder(), outputs), errors::add);
    exclusions.allow(tree.entry());
    lister = new Lister(tree, exclusions, background, errors::add);
    files = new OwnFiles(tree, exclusions, lister);
    folders = new NamedFolders(tree, exclusions, lister);
    configured = new ConfiguredFiles(tree, exclusions, lister, files);
  }

  public Verdicts result() {
    return new Verdicts(
        configured.assets(), exclusions.secrets(), files.listedFolders(), List.copyOf(errors));
  }

  /** Rule 3, for a package of own code. */
  public List<Lead> filesOf(NodePackage own, DiskEntry from) {
    return files.of(own, from);
  }

  /** Rule 4, for any package. */
  public List<Lead> configuredFor(NodePackage reached, DiskEntry from) {
    return configured.of(reached, from);
  }

  public List<Lead> folder(Lead.NamedPath named) {
    return folders.of(named);
  }

  public void keepOutOfListings(DiskEntry file) {
    exclusions.keepOutOfListings(file);
  }

  /** What keeps out a file of a package that ships, if anything. */
  public @Nullable Bar barOf(DiskEntry file) {
    return exclusions.of(file, true);
  }

  /** What keeps out a file that code names, or a folder on the way to it. */
  public @Nullable Bar barOfNamed(DiskEntry file) {
    return exclusions.ofNamed(file);
  }

  /** Whether a guess may not ship the file: it is outside the script's package, or ignored. */
  public boolean hides(Site site, DiskEntry file) {
    return !site.home().contains(file) || (site.own() && lister.rulesOf(site).hides(file));
  }
}
