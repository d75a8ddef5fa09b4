package jpkg.internal.walker.node;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.Target;
import jpkg.internal.model.Shipment;
import jpkg.internal.model.node.NodeApp;
import jpkg.internal.model.node.Project;
import jpkg.internal.model.node.Step;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.resolve.Resolution;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.vfs.SlashPaths;
import jpkg.internal.walker.node.common.Background;
import jpkg.internal.walker.node.common.FileKinds;
import jpkg.internal.walker.node.common.Names;
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.common.Walk;
import jpkg.internal.walker.node.git.GitIgnored;
import jpkg.internal.walker.node.packages.platform.PackageSource;
import jpkg.internal.walker.node.packages.platform.PlatformFilter;
import jpkg.internal.walker.node.packages.prune.PackageSurveys;
import jpkg.internal.walker.node.packages.prune.Pruned;
import jpkg.internal.walker.node.packages.prune.Pruner;
import jpkg.internal.walker.node.review.InterpreterLine;
import jpkg.internal.walker.node.secrets.Secrets;

/** Decides which files of a project ship, by the rules of docs/what-ships.md. */
public final class NodeWalker {
  private final Project project;
  private final PackageSurveys surveys = new PackageSurveys();

  public NodeWalker(Project project) {
    this.project = project;
  }

  /**
   * Walks the project as it is on the disk now.
   *
   * @throws Failure if the entry or a dependency is missing, or something can't be read
   */
  public NodeApp walk(WalkOptions options) {
    DiskEntry folder;
    try {
      folder = DiskEntry.of(project.folder());
    } catch (IOException e) {
      throw new Failure(PackageJson.unreadable(project.folder().toString()));
    }
    var manifests = new Manifests(folder);
    var starts = new ArrayList<SourceTree.Start>();
    for (Step step : project.steps()) {
      DiskEntry working = Objects.requireNonNullElse(folder.locate(step.folder()), folder);
      starts.add(new SourceTree.Start(step, working, findEntry(step.entry(), folder, manifests)));
    }
    DiskEntry entry = starts.get(0).script().file();
    DiskEntry configFolder =
        Objects.requireNonNullElse(folder.locate(project.config().folder()), folder);
    var tree = new SourceTree(project, folder, configFolder, entry, starts, manifests);
    try (var background = Background.onSpareCores()) {
      return new Discovery(tree, options, background).run();
    }
  }

  /** Whether a file of own code holds credentials, and so stays out. */
  public static boolean isSecret(Path file) throws IOException {
    DiskEntry entry = DiskEntry.of(file.resolveSibling("")).locate(file);
    return entry != null && Secrets.includes(entry);
  }

  /** A test of whether git ignores a path. */
  public Predicate<Path> gitIgnored(WalkOptions options) throws IOException {
    DiskEntry folder = DiskEntry.of(project.folder());
    var tree = new SourceTree(project, folder, folder, folder, List.of(), new Manifests(folder));
    var ignored = new GitIgnored(new Walk(tree, new Background(0)), options.git());
    return path -> Optional.ofNullable(folder.locate(path)).filter(ignored::includes).isPresent();
  }

  /**
   * Whether a file that stayed out is the developer's data. {@code name} counts from its checkout.
   */
  public static boolean isData(Path name, Path file) throws IOException {
    return Names.areData(SlashPaths.of(name))
        || Stream.of(SlashPaths.of(name).split("/", -1)).anyMatch(Names.SCRATCH::has)
        || (Files.isRegularFile(file) && Names.isDatabase(DiskEntry.of(file)));
  }

  /** Whether a file that stayed out holds settings, which each operator has their own of. */
  public static boolean isSettings(Path file) {
    return Names.areSettings(
        String.valueOf(file.resolveSibling("").getFileName()), String.valueOf(file.getFileName()));
  }

  /** What the {@code #!} line of each step's script asks for, and that step lacks. */
  public List<Finding> reviewEntries(NodeApp app) throws IOException {
    var findings = new ArrayList<Finding>();
    for (Step step : project.steps()) {
      Path script = app.shipment().root().resolve(app.start().of(step).entry());
      findings.addAll(InterpreterLine.review(script, step.nodeFlags()));
    }
    return findings;
  }

  /**
   * Whether its {@code #!} line allows that Node runs it. One that can't be read is the walk's to
   * report.
   */
  public static boolean isForNode(Path script) {
    try {
      return !Files.isRegularFile(script)
          || InterpreterLine.review(script, List.of()).stream()
              .noneMatch(found -> found.id() == DiagnosticId.FOREIGN_ENTRY);
    } catch (IOException e) {
      return true;
    }
  }

  /**
   * Derives one target's app from the walk. An error among its diagnostics means that it must not
   * ship.
   */
  public Pruned narrow(NodeApp walked, Target target, PackageSource source, boolean prune)
      throws IOException {
    NodeApp app = PlatformFilter.forTarget(walked, project, target, source);
    return prune ? Pruner.prune(app, surveys) : new Pruned(app, List.of(), 0);
  }

  private Resolution.Found findEntry(Path script, DiskEntry folder, Manifests manifests) {
    String path = SlashPaths.relative(project.folder(), script);
    Resolution resolution = Resolver.resolve(manifests, folder, "./" + path, false);
    if (resolution instanceof Resolution.Failed) {
      // The same project runs on the disks of macOS and Windows, which ignore letter case.
      resolution = Resolver.resolveLoosely(manifests, folder, "./" + path, false);
    }
    if (resolution instanceof Resolution.Found found
        && !List.of("json", "node").contains(FileKinds.extension(found.file().name()))) {
      return found;
    }
    String cause = "the entry " + path + " doesn't exist";
    String fix =
        "Build it first, or name the right script in \"bin\" of package.json or as the input.";
    if (resolution instanceof Resolution.Found) {
      cause = "the entry " + path + " is no script";
    } else if (folder.findLoop(path) != null) {
      cause = "the entry " + path + " is behind a loop of symbolic links";
      fix = "Mend the links.";
    }
    var error = Finding.error(DiagnosticId.MISSING_ENTRY, cause, fix);
    throw new Failure(project.manifest() == null ? error : error.at(PackageJson.FILE_NAME));
  }

  /** An upper bound of what pruning saves, by names alone. */
  public static long prunable(Shipment shipment) {
    return Pruner.atMost(shipment);
  }
}
