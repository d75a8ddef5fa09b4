package jpkg.internal.pipeline;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.fetch.Platform;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.BuildResult;
import jpkg.internal.model.BuildTarget;
import jpkg.internal.model.Options;
import jpkg.internal.model.Product;
import jpkg.internal.model.ReleaseFormat;
import jpkg.internal.model.Reporter;
import jpkg.internal.release.Artifact;
import jpkg.internal.release.Catalogue;
import jpkg.internal.release.Shelf;
import jpkg.internal.signing.Signing;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.file.StandardDeleteOption;

/**
 * The stages of {@code jpkg release}. The executables are built in a scratch folder, so that
 * nothing reaches the user's before hooks, signatures and every format have succeeded.
 */
final class Releasing {
  private final App<?, ?> app;
  private final BuildRequest given;
  private final BuildRequest request;
  private final Reporter reporter;
  private final List<Platform> platforms;
  private final Path folder;

  /** {@code given} is the request before the configuration has added to it. */
  Releasing(App<?, ?> app, BuildRequest given, Reporter reporter) {
    this.app = app;
    this.given = given;
    this.request = app.request();
    this.reporter = reporter;
    platforms = app.targets().stream().map(BuildTarget::platform).toList();
    if (request.has(Options.OUTPUT)) {
      throw Failure.usage(
          "a release goes into a folder", "Name it with --out-path, and not with --output.");
    }
    Path project = Files.isDirectory(request.input()) ? request.input() : request.folder();
    folder = request.get(Options.OUT_PATH, project.resolve("release")).normalize();
    if (given.has(Options.BASE_IMAGE)
        && !request.list(Options.FORMATS).contains(ReleaseFormat.OCI)) {
      throw Failure.usage("--base-image needs the format oci", "Add oci to --formats.");
    }
  }

  BuildResult run() throws IOException {
    Path scratch = Files.createTempDirectory("jpkg-release");
    try {
      return run(scratch);
    } finally {
      PathUtils.deleteDirectory(scratch, StandardDeleteOption.OVERRIDE_READ_ONLY);
    }
  }

  private BuildResult run(Path scratch) throws IOException {
    Product product = app.product();
    var signing = new Signing(given, request, app.targets(), () -> product, reporter);
    var catalogue = new Catalogue(product, platforms, request, scratch, reporter);
    List<Path> files = catalogue.artifacts().stream().map(this::pathOf).toList();
    List<Path> executables =
        platforms.stream().map(it -> scratch.resolve(catalogue.executableName(it))).toList();

    String building =
        "Building for " + platforms.stream().map(Platform::toString).collect(joining(", "));
    reporter.listener().onProgress(building, 0, -1);
    BuildResult built = new Build<>(app, signing, reporter, executables, files).run();
    reporter.listener().onProgress(building, 0, 0);
    if (!request.isOn(Options.DRY_RUN)) {
      var shelf = new Shelf(scratch, app.isServer());
      try (var tasks = new Tasks(platforms.size(), reporter)) {
        tasks.run(
            i -> {
              shelf.stock(platforms.get(i), executables.get(i), reporter);
              return i;
            });
      }
      try (var staging = new Staging()) {
        new ArtifactWriter(folder, shelf, staging, reporter, reporter.listener())
            .write(catalogue.artifacts());
        reporter.stopOnWarning(request);
        staging.commit();
      }
    }
    return result(built, files);
  }

  private Path pathOf(Artifact artifact) {
    return folder.resolve(artifact.name());
  }

  /** The build's account, with each executable where it now is. */
  private BuildResult result(BuildResult built, List<Path> files) throws IOException {
    var executables = new ArrayList<BuildResult.Executable>();
    var others = new ArrayList<>(files);
    for (BuildResult.Executable each : built.executables()) {
      Path path = folder.resolve(each.path().getFileName());
      others.remove(path);
      executables.add(each.movedTo(path, built.dryRun() ? each.size() : Files.size(path)));
    }
    return built.released(executables, others, reporter.diagnostics());
  }
}
