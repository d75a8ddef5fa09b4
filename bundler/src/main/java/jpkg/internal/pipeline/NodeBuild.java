package jpkg.internal.pipeline;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import jpkg.internal.config.Icons;
import jpkg.internal.config.SuppliedRuntimes;
import jpkg.internal.config.node.Bins;
import jpkg.internal.config.node.NodeTargets;
import jpkg.internal.config.node.OpenProject;
import jpkg.internal.config.node.PackageProduct;
import jpkg.internal.config.node.PkgSettings;
import jpkg.internal.config.node.Roles;
import jpkg.internal.config.node.start.DeclaredOutputs;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.FetchListener;
import jpkg.internal.fetch.FetchSettings;
import jpkg.internal.fetch.NodeRuntime;
import jpkg.internal.fetch.RequestedTarget;
import jpkg.internal.fetch.Runtimes;
import jpkg.internal.fetch.SourceRecipe;
import jpkg.internal.fetch.Target;
import jpkg.internal.format.Branding;
import jpkg.internal.glob.Glob;
import jpkg.internal.glob.GlobList;
import jpkg.internal.model.AppVersion;
import jpkg.internal.model.Assembly;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.BuildTarget;
import jpkg.internal.model.CacheName;
import jpkg.internal.model.Component;
import jpkg.internal.model.Fetching;
import jpkg.internal.model.Inventory;
import jpkg.internal.model.Options;
import jpkg.internal.model.Product;
import jpkg.internal.model.Reporter;
import jpkg.internal.model.Role;
import jpkg.internal.model.Saving;
import jpkg.internal.model.Shipment;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.model.Version;
import jpkg.internal.model.node.NodeApp;
import jpkg.internal.model.node.Project;
import jpkg.internal.packer.node.Boot;
import jpkg.internal.packer.node.BootOptions;
import jpkg.internal.packer.node.BootStart;
import jpkg.internal.packer.node.ColdFiles;
import jpkg.internal.packer.node.CompilerProcess;
import jpkg.internal.packer.node.VersionStamp;
import jpkg.internal.producer.compact.Compactor;
import jpkg.internal.producer.node.BaseRuntime;
import jpkg.internal.producer.node.PackageBranding;
import jpkg.internal.producer.node.SeaApp;
import jpkg.internal.producer.node.SeaProducer;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.vfs.Content;
import jpkg.internal.vfs.SlashPaths;
import jpkg.internal.walker.node.NodeWalker;
import jpkg.internal.walker.node.WalkOptions;
import jpkg.internal.walker.node.packages.platform.PackageSource;
import jpkg.internal.walker.node.packages.prune.Pruned;
import jpkg.internal.walker.node.review.LocaleReview;
import org.jspecify.annotations.Nullable;

/** One Node app on its way through the pipeline. */
final class NodeBuild implements App<NodeBuild.Selected, NodeRuntime> {
  /** What ships, and what {@code --prune} took from it. */
  record Selected(NodeApp app, List<String> prunedPaths, long prunedBytes, List<Saving> savings) {}

  private final Bins bins;
  private final OpenProject opened;
  private final BuildRequest request;
  private final Reporter reporter;
  private final Runtimes runtimes;
  private final PackageSource packages;
  private final Branding branding;
  private final List<BuildTarget> targets = new ArrayList<>();
  private final Map<String, Target> nodeTargets = new LinkedHashMap<>();
  private final Map<String, CompilerProcess> compilers = new ConcurrentHashMap<>();

  /** It gets its start command as the walk begins. */
  private Project project;

  private NodeWalker walker;

  NodeBuild(OpenProject located, BuildRequest request, Reporter reporter) throws IOException {
    this.bins = Bins.choose(located, request, NodeWalker::isForNode, reporter);
    this.opened = bins.opened();
    this.project = opened.project();
    this.request = request;
    this.reporter = reporter;
    walker = new NodeWalker(project);
    FetchListener listener = Fetching.listener(reporter);
    FetchSettings settings = Fetching.settings(request).withProject(project.folder());
    if (request.isOn(Options.COMPILE_NODE)) {
      settings = settings.withSourceBuild(new SourceRecipe(List.of(), List.of()));
    }
    List<RequestedTarget> requested = NodeTargets.of(request, project.folder(), listener);
    runtimes = SuppliedRuntimes.including(request.list(Options.RUNTIME), settings, listener);
    packages = PackageSource.npm(settings, listener, request.isOn(Options.DRY_RUN));
    for (RequestedTarget each : runtimes.settle(requested)) {
      Target target = each.target();
      runtimes.review(target);
      targets.add(new BuildTarget(target.toString(), each.nodeLabel(), target.platform()));
      nodeTargets.put(target.toString(), target);
    }
    Optional.ofNullable(request.get(Options.APP_VERSION)).ifPresent(AppVersion::requireSemantic);
    PackageJson manifest = project.manifest();
    branding =
        PackageBranding.of(
                project.name(),
                manifest == null ? null : manifest.json(),
                request.get(Options.APP_VERSION),
                Icons.of(request, targets, reporter))
            .hidingConsole(request.isOn(Options.HIDE_CONSOLE));
    PkgSettings.review(request, targets, reporter);
  }

  @Override
  public BuildRequest request() {
    return request;
  }

  @Override
  public String name() {
    return project.name();
  }

  @Override
  public List<BuildTarget> targets() {
    return targets;
  }

  @Override
  public Product product() {
    return PackageProduct.of(project, bins.held(), request);
  }

  @Override
  public List<String> otherCommands() {
    return bins.others();
  }

  @Override
  public @Nullable Role role() {
    return Roles.of(project, request);
  }

  @Override
  public List<Path> inputs() {
    var inputs =
        new ArrayList<>(List.of(project.entry(), project.folder().resolve("package.json")));
    inputs.add(project.config().file());
    return inputs;
  }

  @Override
  public void beforeBuild() {
    opened.config().preBuild();
  }

  @Override
  public NodeRuntime runtime(BuildTarget target) throws IOException {
    NodeRuntime runtime = runtimes.resolve(nodeTarget(target));
    CompilerProcess early = request.get(Options.BYTECODE, true) ? Boot.startEarly(runtime) : null;
    if (early != null) {
      compilers.put(target.name(), early);
    }
    return runtime;
  }

  @Override
  public Selected walk(List<Path> outputs) throws IOException {
    project = opened.started(request, reporter);
    walker = new NodeWalker(project);
    NodeApp app = walker.walk(WalkOptions.of(outputs, DeclaredOutputs.of(project), request));
    reporter.report(app.diagnostics());
    reporter.report(walker.reviewEntries(app));
    return new Selected(app, List.of(), 0, List.of());
  }

  @Override
  public Selected select(Selected walk, BuildTarget target) throws IOException {
    Pruned pruned =
        walker.narrow(walk.app(), nodeTarget(target), packages, request.isOn(Options.PRUNE));
    reporter.report(pruned.app().diagnostics());
    return new Selected(
        pruned.app(), pruned.paths(), pruned.bytesSaved(), Savings.of(pruned.app(), request));
  }

  @Override
  public Inventory inventory(Selected walk) {
    return new Inventory(
        walk.app().shipment(),
        walk.app().privateFiles(),
        walk.prunedPaths().size(),
        walk.prunedBytes(),
        walk.savings());
  }

  @Override
  public List<Content> cold(Selected walk) {
    return ColdFiles.of(walk.app());
  }

  @Override
  public long maxPayloadSize(BuildTarget target) {
    return SeaProducer.payloadLimit(target.platform());
  }

  @Override
  public Assembly assemble(Selected walk, NodeRuntime runtime, BuildTarget target)
      throws IOException {
    BaseRuntime base = BaseRuntime.keeping(request.list(Options.LOCALES), runtime);
    reporter.report(LocaleReview.review(walk.app(), base.droppedLocales()));
    BootOptions options = bootOptions(walk, base.languages());
    Boot boot = Boot.prepare(walk.app(), runtime, options, compilers.get(target.name()));
    reporter.report(boot.diagnostics());
    String version = request.get(Options.APP_VERSION);
    Shipment shipment = walk.app().shipment();
    return new Assembly(
        "node",
        options.mountName(),
        version == null ? shipment : VersionStamp.apply(shipment, project.folder(), version),
        new Component("", "generic", "node", runtime.target().nodeVersion(), "MIT", false),
        runtime.license() == null ? null : Content.of(runtime.license()),
        boot.metaFiles(),
        boot.attachments(),
        boot.replacedContents(),
        (backpack, file) -> {
          byte[] digest = HexFormat.of().parseHex(backpack.digest());
          var app = new SeaApp(boot.main(), boot.execArgv(), boot.assets(), backpack, digest);
          SeaProducer.produce(base, app, branding).writeTo(file);
        });
  }

  @Override
  public long localeSaving(NodeRuntime runtime) throws IOException {
    boolean mayAsk = !request.has(Options.LOCALES) && !request.dialect().pkgRuntime();
    return mayAsk ? BaseRuntime.localeSaving(runtime) : 0;
  }

  @Override
  public Optional<Compactor> compactor(Selected walk, NodeRuntime runtime) {
    String entry = walk.app().shipment().entry();
    return request.isOn(Options.COMPACT)
        ? Optional.of(new Compactor(runtime, CacheName.of(name()), entry, branding))
        : Optional.empty();
  }

  @Override
  public Optional<Hook> afterBuild() {
    return opened.config().hasPostBuild()
        ? Optional.of(opened.config()::postBuild)
        : Optional.empty();
  }

  @Override
  public void close() {
    compilers.values().forEach(CompilerProcess::close);
    opened.close();
  }

  private Target nodeTarget(BuildTarget target) {
    return Objects.requireNonNull(nodeTargets.get(target.name()));
  }

  private BootOptions bootOptions(Selected walk, List<String> languages) {
    boolean pkgRuntime = request.dialect().pkgRuntime();
    Path folderName = walk.app().shipment().root().getFileName();
    return new BootOptions(
        pkgRuntime && folderName != null ? folderName.toString() : "app",
        project,
        BootStart.bakedFlags(walk.app(), project),
        request.get(Options.BYTECODE, true),
        request.isOn(Options.SOURCELESS),
        pkgRuntime,
        request.isOn(Options.DEBUG),
        request.isOn(Options.HIDE_CONSOLE),
        unpackPaths(walk.app()),
        walk.prunedPaths(),
        languages,
        name(),
        Version.current());
  }

  /** Globs count from the project's folder, as those of {@code assets} do. */
  private @Nullable List<String> unpackPaths(NodeApp app) {
    if (!request.has(Options.UNPACK)) {
      return null;
    }
    GlobList globs = GlobList.of(request.list(Options.UNPACK), Glob::of);
    var paths = new ArrayList<String>();
    for (ShippedFile file : app.shipment().files()) {
      Path fromProject = project.folder().relativize(app.shipment().root().resolve(file.path()));
      if (globs.covers(SlashPaths.of(fromProject)) || globs.covers(file.path())) {
        paths.add(file.path());
      }
    }
    if (paths.isEmpty()) {
      reporter.report(
          Finding.warning(
              DiagnosticId.UNPACK_MATCHES_NOTHING,
              "--unpack matches no file that ships",
              "See the paths with --dry-run."));
    }
    return paths;
  }
}
