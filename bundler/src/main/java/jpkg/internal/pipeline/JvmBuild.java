package jpkg.internal.pipeline;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jpkg.internal.config.Icons;
import jpkg.internal.config.jvm.JarProduct;
import jpkg.internal.config.jvm.JvmOptions;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.FetchListener;
import jpkg.internal.fetch.FetchSettings;
import jpkg.internal.fetch.Jdk;
import jpkg.internal.fetch.Jdks;
import jpkg.internal.fetch.NodeReleases;
import jpkg.internal.fetch.Platform;
import jpkg.internal.fetch.RequestedTarget;
import jpkg.internal.fetch.Targets;
import jpkg.internal.format.ExecutableFormats;
import jpkg.internal.format.Icon;
import jpkg.internal.model.AppVersion;
import jpkg.internal.model.Assembly;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.BuildTarget;
import jpkg.internal.model.Component;
import jpkg.internal.model.Fetching;
import jpkg.internal.model.Inventory;
import jpkg.internal.model.Options;
import jpkg.internal.model.PrivateFiles;
import jpkg.internal.model.Product;
import jpkg.internal.model.Reporter;
import jpkg.internal.model.jvm.JvmApp;
import jpkg.internal.model.jvm.Launch;
import jpkg.internal.model.jvm.RuntimeImage;
import jpkg.internal.packer.jvm.Images;
import jpkg.internal.producer.jvm.Launcher;
import jpkg.internal.producer.jvm.ShellLauncher;
import jpkg.internal.producer.jvm.WindowsLauncher;
import jpkg.internal.producer.node.SeaProducer;
import jpkg.internal.vfs.BackpackWriter;
import jpkg.internal.walker.jvm.ClassGraph;
import jpkg.internal.walker.jvm.JarWalk;
import jpkg.internal.walker.jvm.JarWalker;
import jpkg.internal.walker.jvm.JdkModules;
import jpkg.internal.walker.jvm.ModuleChoice;
import org.jspecify.annotations.Nullable;

/** One JVM app on its way through the pipeline. */
final class JvmBuild implements App<JarWalk, JvmBuild.Tools> {
  /**
   * What a target's runtime and launcher are made from.
   *
   * @param linker the JDK that runs on this machine
   */
  record Tools(Jdk jdk, Jdk linker, Launcher launcher) {}

  private final BuildRequest request;
  private final Reporter reporter;
  private final JvmOptions options;
  private final Jdks jdks;
  private final Images images;
  private final List<BuildTarget> targets;
  private final @Nullable Icon icon;

  JvmBuild(BuildRequest request, Reporter reporter) throws IOException {
    this.request = request;
    this.reporter = reporter;
    Optional.ofNullable(request.get(Options.APP_VERSION)).ifPresent(AppVersion::requirePlain);
    options = JvmOptions.parse(request.list(Options.RUNTIME_FLAGS));
    FetchSettings settings = Fetching.settings(request);
    FetchListener listener = Fetching.listener(reporter);
    var supplied = new ArrayList<Path>();
    for (Path place : request.list(Options.RUNTIME)) {
      if (!Jdks.mayBeJdk(place)
          && Files.isRegularFile(place)
          && ExecutableFormats.headerOf(place).isPresent()) {
        noteUnused(place.toString());
      } else {
        supplied.add(place);
      }
    }
    jdks = new Jdks(settings, listener, supplied, Path.of(System.getProperty("java.home")));
    images = new Images(settings.cache(), listener);
    var spelling =
        new Targets(
            request.dialect().targets(), () -> NodeReleases.pinned(NodeReleases.DEFAULT_MAJOR));
    targets =
        spelling.parse(request.targetsOrDefault()).stream().map(this::targetOf).distinct().toList();
    icon = Icons.of(request, targets, reporter);
  }

  private BuildTarget targetOf(RequestedTarget requested) {
    Platform platform = requested.target().platform();
    if (requested.nodeToken() != null) {
      noteUnused(requested.nodeToken() + " in a target");
    }
    String version = jdks.version(platform);
    return new BuildTarget(
        "java" + version + "-" + platform, "java" + Jdk.feature(version), platform);
  }

  private void noteUnused(String what) {
    reporter.report(
        Finding.note(
            DiagnosticId.NODE_UNUSED,
            "a JVM app holds no Node, so " + what + " has no effect",
            "JAVA_HOME, or a JDK in --runtime, chooses the Java."));
  }

  @Override
  public BuildRequest request() {
    return request;
  }

  @Override
  public String name() {
    String file = String.valueOf(request.input().getFileName());
    return file.substring(0, file.lastIndexOf('.'));
  }

  @Override
  public Product product() throws IOException {
    Product product = JarProduct.of(request.input(), request.get(Options.APP_VERSION));
    return product.called(request.nameOr(product.name()));
  }

  @Override
  public List<BuildTarget> targets() {
    return targets;
  }

  @Override
  public List<Path> inputs() {
    return List.of(request.input());
  }

  @Override
  public Tools runtime(BuildTarget target) throws IOException {
    Jdk linker = jdks.linkerFor(target.platform());
    reporter.report(options.check(linker, target.platform()));
    Jdk jdk = jdks.resolve(target.platform());
    Launcher launcher =
        target.platform().os() == Platform.Os.WINDOWS
            ? new WindowsLauncher(target.platform(), icon, request.isOn(Options.HIDE_CONSOLE))
            : new ShellLauncher();
    return new Tools(jdk, linker, launcher);
  }

  @Override
  public JarWalk walk(List<Path> outputs) throws IOException {
    List<String> more =
        request.list(Options.CLASS_PATH).stream()
            .flatMap(list -> Arrays.stream(list.split(File.pathSeparator)))
            .filter(entry -> !entry.isBlank())
            .toList();
    String mainClass = request.get(Options.MAIN_CLASS);
    JarWalk walk = JarWalker.walk(request.input(), more, request.folder(), mainClass, outputs);
    JvmApp app = walk.app();
    reporter.report(app.diagnostics());
    reporter.report(Launch.check(app));
    return walk;
  }

  @Override
  public JarWalk select(JarWalk walk, BuildTarget target) {
    int java = Jdk.feature(jdks.version(target.platform()));
    reporter.report(new ClassGraph(walk, java).check(options.enablePreview()));
    return walk;
  }

  @Override
  public Inventory inventory(JarWalk walk) {
    JvmApp app = walk.app();
    return new Inventory(
        app.shipment(), new PrivateFiles(app.secretsLeftOut(), List.of(), List.of()));
  }

  @Override
  public long maxPayloadSize(BuildTarget target) {
    return target.platform().os() == Platform.Os.WINDOWS
        ? SeaProducer.payloadLimit(target.platform())
        : BackpackWriter.MAX_SIZE;
  }

  @Override
  public Assembly assemble(JarWalk walk, Tools tools, BuildTarget target) throws IOException {
    String version = request.get(Options.APP_VERSION);
    JvmApp app = version == null ? walk.app() : walk.app().withVersion(version);
    Jdk jdk = tools.jdk();
    var graph = new ClassGraph(walk, jdk.feature());
    JdkModules modules = JdkModules.of(jdk);
    var implied = new ArrayList<>(options.modules());
    implied.addAll(new JvmOptions(Launch.flagsOf(app.manifest())).modules());
    var choice = new ModuleChoice(modules, graph, request.list(Options.ADD_MODULES), implied);
    reporter.report(choice.diagnostics());
    graph.checkLinks(modules::holds).ifPresent(reporter::report);
    reporter.stopOnError();

    RuntimeImage image = images.of(jdk, tools.linker(), choice.modules());
    if (!image.outsideLibraries().isEmpty()) {
      reporter.report(notSelfContained(image).at(jdk.home().toString()));
    }
    var launch =
        new Launch(
            name(), app, jdk.feature(), options.all(), image, graph.preloaded(modules::holds));
    return new Assembly(
        "jvm",
        Launch.MOUNT,
        launch.shipment(String.join(", ", choice.modules())),
        new Component(
            "",
            "generic",
            "openjdk",
            jdk.version(),
            "GPL-2.0-only WITH Classpath-exception-2.0",
            false),
        image.notices(),
        launch.metaFiles(),
        Map.of(),
        Map.of(),
        tools.launcher().producer(launch));
  }

  private static Finding notSelfContained(RuntimeImage image) {
    return Finding.warning(
        DiagnosticId.JDK_NOT_SELF_CONTAINED,
        "this JDK links libraries outside itself, which users' machines may lack: "
            + String.join(", ", image.outsideLibraries()),
        "For a release, name a self-contained JDK, such as Temurin, with JAVA_HOME or --runtime.");
  }
}
