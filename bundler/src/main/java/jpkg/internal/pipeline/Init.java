package jpkg.internal.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jpkg.internal.config.node.Bins;
import jpkg.internal.config.node.NewSettings;
import jpkg.internal.config.node.NodeConfig;
import jpkg.internal.config.node.NodeTargets;
import jpkg.internal.config.node.OpenProject;
import jpkg.internal.config.node.PackageProduct;
import jpkg.internal.config.node.PkgSettings;
import jpkg.internal.config.node.start.StartFinder;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.RequestedTarget;
import jpkg.internal.fetch.Target;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Fetching;
import jpkg.internal.model.Option;
import jpkg.internal.model.Options;
import jpkg.internal.model.Product;
import jpkg.internal.model.ReleaseFormat;
import jpkg.internal.model.Reporter;
import jpkg.internal.model.Repositories;
import jpkg.internal.model.node.Installer;
import jpkg.internal.model.node.Project;
import jpkg.internal.release.Catalogue;
import jpkg.internal.release.Workflow;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.walker.node.NodeWalker;
import org.jspecify.annotations.Nullable;

/**
 * What {@code jpkg init} has done for a project.
 *
 * @param formats those that are now on
 * @param hasJpkg whether the project's install brings jpkg
 * @param obstacle what would stop a release
 */
public record Init(
    NewSettings settings,
    Path workflow,
    State state,
    Product product,
    List<ReleaseFormat> formats,
    boolean hasJpkg,
    @Nullable Finding obstacle) {
  /** What has become of the workflow's file. */
  public enum State {
    WRITTEN,
    KEPT,
    /** One is there that doesn't release this app. */
    ANOTHERS
  }

  private static final String USUAL_BASE = "debian:stable-slim";

  /** {@code given} has the words of the options that are to become settings. */
  public static Init run(
      BuildRequest request, Map<Option<?>, List<String>> given, Reporter reporter)
      throws IOException {
    if (!Files.isRegularFile(request.input().resolve(PackageJson.FILE_NAME))) {
      throw new Failure(
          Finding.error(
                  DiagnosticId.MISSING_INPUT,
                  "there is no package.json in this folder",
                  "Name the folder of a Node app.")
              .at(request.input().toString()));
    }
    try (OpenProject opened = NodeConfig.open(request.input(), request, reporter)) {
      Project project = opened.project();
      var wanted = new LinkedHashMap<>(given);
      BuildRequest configured = PkgSettings.withConfig(request.asRelease(), opened, reporter);
      // An installer needs a place to download from. The other formats publish, so they are for the
      // user to turn on.
      boolean hasDownloads =
          configured.has(Options.DOWNLOAD_URL)
              || isOnGitHub(productOf(opened, configured, reporter));
      wanted.putIfAbsent(Options.FORMATS, hasDownloads ? List.of("installer") : List.of());
      if (configured.list(Options.FORMATS).contains(ReleaseFormat.OCI)
          || Objects.requireNonNull(wanted.get(Options.FORMATS)).contains("oci")) {
        wanted.putIfAbsent(Options.BASE_IMAGE, List.of(USUAL_BASE));
      }
      for (Map.Entry<Option<?>, List<String>> setting : wanted.entrySet()) {
        BuildRequest checked =
            configured.withWords(setting.getKey(), setting.getValue(), project.folder());
        configured = configured.has(setting.getKey()) ? configured : checked;
      }

      Path top =
          Objects.requireNonNullElse(Repositories.topAbove(project.folder()), project.folder());
      var installer = Installer.of(project.folder(), top);
      List<Target> targets =
          NodeTargets.of(configured, project.folder(), Fetching.listener(reporter)).stream()
              .map(RequestedTarget::target)
              .toList();
      int node = targets.get(0).nodeMajor();
      var plan =
          new Workflow(top, project.folder(), installer, node, isServer(project, configured));
      String text = plan.text();
      var settings = NewSettings.of(opened, wanted);
      Path workflow = top.resolve(Workflow.PATH);
      boolean isNew = Files.notExists(workflow, LinkOption.NOFOLLOW_LINKS);
      // The tag will give it its version.
      Product product = productOf(opened, configured.with(Options.APP_VERSION, "1.0.0"), reporter);
      Finding obstacle = obstacleTo(product, targets, configured, reporter);
      if (obstacle != null
          && obstacle.id() == DiagnosticId.BAD_NAME
          && given.containsKey(Options.NAME)) {
        throw new Failure(obstacle);
      }
      boolean isOthers =
          !isNew && !new String(Files.readAllBytes(workflow), UTF_8).contains(plan.folderLine());
      if (isNew) {
        Files.createDirectories(workflow.resolveSibling(""));
        Files.writeString(workflow, text, StandardOpenOption.CREATE_NEW);
      }
      if (settings.text() != null) {
        replace(settings.file().toRealPath(), settings.text());
      }
      boolean hasJpkg = declaresJpkg(project.folder()) || declaresJpkg(installer.folder());
      return new Init(
          settings,
          workflow,
          isNew ? State.WRITTEN : isOthers ? State.ANOTHERS : State.KEPT,
          product,
          configured.list(Options.FORMATS),
          hasJpkg,
          obstacle);
    }
  }

  private static Product productOf(OpenProject opened, BuildRequest request, Reporter reporter) {
    return PackageProduct.of(
        opened.project(),
        Bins.choose(opened, request, NodeWalker::isForNode, reporter).held(),
        request);
  }

  private static @Nullable Finding obstacleTo(
      Product product, List<Target> targets, BuildRequest request, Reporter reporter)
      throws IOException {
    // The base of an image may be a file that is yet to be made.
    List<ReleaseFormat> formats =
        request.list(Options.FORMATS).stream()
            .filter(format -> format != ReleaseFormat.OCI)
            .toList();
    BuildRequest checked =
        request
            .with(Options.FORMATS, formats)
            .withWords(Options.BASE_IMAGE, List.of(), request.folder());
    try {
      var unused =
          new Catalogue(
              product,
              targets.stream().map(Target::platform).toList(),
              checked,
              request.folder(),
              reporter);
      return null;
    } catch (Failure refused) {
      return refused.error();
    }
  }

  private static boolean isOnGitHub(Product product) {
    return product.metadata().gitHubProject() != null;
  }

  /** The app need not have been built yet, so its package.json must tell. */
  private static boolean isServer(Project project, BuildRequest request) {
    PackageJson manifest = PackageJson.readIfSound(project.folder());
    return request.has(Options.SCRIPT)
        || request.get(
            Options.SERVER, !manifest.json().has("bin") && StartFinder.hasStartScript(manifest));
  }

  private static boolean declaresJpkg(Path folder) {
    PackageJson manifest = PackageJson.readIfSound(folder);
    return manifest.table("devDependencies").containsKey("jpkg")
        || manifest.table("dependencies").containsKey("jpkg");
  }

  /** By a rename, so that a full disk loses nothing. The copy keeps the file's mode. */
  private static void replace(Path file, String text) throws IOException {
    Path draft = file.resolveSibling("." + file.getFileName() + ".jpkg");
    try {
      Files.copy(
          file, draft, StandardCopyOption.COPY_ATTRIBUTES, StandardCopyOption.REPLACE_EXISTING);
      Files.writeString(draft, text);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
