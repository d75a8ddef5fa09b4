package jpkg.internal.walker.node.own;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.node.Server;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.walker.node.common.Background;
import jpkg.internal.walker.node.common.CallSite;
import jpkg.internal.walker.node.common.Certainty;
import jpkg.internal.walker.node.common.Exclusion;
import jpkg.internal.walker.node.common.Lead;
import jpkg.internal.walker.node.common.NodePackage;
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
   * @param outputs a server's build output
   * @param dataFolders those that a server needs, even if nothing in them ships
   * @param ignored what a server's ignore files kept out of listings, even if it shipped after all
   */
  public record Verdicts(
      Set<DiskEntry> assets,
      Set<DiskEntry> secrets,
      Set<DiskEntry> listedFolders,
      Set<DiskEntry> outputs,
      Set<DiskEntry> dataFolders,
      List<DiskEntry> ignored,
      List<Finding> errors) {}

  private final List<Finding> errors = new ArrayList<>();
  private final Exclusions exclusions;
  private final Lister lister;
  private final OwnFiles files;
  private final NamedFolders folders;
  private final ConfiguredFiles configured;
  private final SourceTree tree;
  private final @Nullable ServerFiles server;

  /** None of {@code outputs}, the files that the build will write, ships. */
  public OwnCode(
      SourceTree tree,
      NodePackage app,
      List<Path> outputs,
      List<Path> withheld,
      Background background) {
    this.tree = tree;
    exclusions = new Exclusions(tree, new Outputs(tree.folder(), outputs, withheld), errors::add);
    tree.entries().forEach(exclusions::allow);
    lister = new Lister(tree, exclusions, background, errors::add);
    files = new OwnFiles(tree, exclusions, lister);
    folders = new NamedFolders(tree, exclusions, lister);
    configured = new ConfiguredFiles(tree, exclusions, lister, files);
    Server started = tree.project().start().server();
    server = started == null ? null : new ServerFiles(tree, started, app, exclusions, lister);
  }

  public Verdicts result() {
    return new Verdicts(
        configured.assets(),
        exclusions.secrets(),
        files.listedFolders(),
        server == null ? Set.of() : server.outputs(),
        server == null ? Set.of() : server.dataFolders(),
        server == null ? List.of() : exclusions.ignored(),
        List.copyOf(errors));
  }

  /** A server's build output. */
  public List<Lead> buildOutput() {
    return server == null ? List.of() : server.leads();
  }

  /** What the strings of an own script bring. */
  public List<Lead> stringsOf(DiskEntry script, @Nullable NodePackage owner, Certainty level) {
    if (server != null) {
      server.read(script, owner, level);
    }
    return owner == null || level == Certainty.SPARE || tree.isFrameworkOutput(script)
        ? List.of()
        : NamedInOptions.of(script, owner);
  }

  /** Whether the rules for servers, and not the usual ones, decide on a path. */
  public boolean claims(Lead.NamedPath named) {
    return server != null && server.claims(named);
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
  public @Nullable Exclusion exclusionOf(DiskEntry file) {
    return exclusions.of(file, true);
  }

  /** What keeps out a file that code names, or a folder on the way to it. */
  public @Nullable Exclusion barOfNamed(DiskEntry file) {
    return exclusions.ofNamed(file);
  }

  /** Whether a guess may not ship the file: it is outside the script's package, or ignored. */
  public boolean hides(CallSite site, DiskEntry file) {
    return !site.home().contains(file) || (site.own() && lister.rulesOf(site).hides(file));
  }
}
