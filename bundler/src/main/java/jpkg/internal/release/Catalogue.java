package jpkg.internal.release;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.Platform;
import jpkg.internal.format.container.ReleaseMark;
import jpkg.internal.model.Archiving;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Fetching;
import jpkg.internal.model.Options;
import jpkg.internal.model.PackageMetadata;
import jpkg.internal.model.Product;
import jpkg.internal.model.ReleaseFormat;
import jpkg.internal.model.Reporter;

/** Decides which files a release has. All that can be wrong with a request shows here. */
public final class Catalogue {
  private final Edition edition;
  private final BuildRequest request;
  private final List<Artifact> artifacts = new ArrayList<>();

  /** It fetches a base image into {@code scratch}, and writes nowhere else but in the cache. */
  public Catalogue(
      Product product,
      List<Platform> platforms,
      BuildRequest request,
      Path scratch,
      Reporter reporter)
      throws IOException {
    var stated =
        new PackageMetadata(
            request.get(Options.DESCRIPTION),
            request.get(Options.LICENSE),
            request.get(Options.HOMEPAGE),
            request.get(Options.MAINTAINER),
            null);
    this.edition = Edition.of(product, stated, platforms);
    this.request = request;
    var formats = new TreeSet<>(request.list(Options.FORMATS));
    if (request.get(Options.ARCHIVE) == Archiving.XZ) {
      formats.add(ReleaseFormat.TAR_XZ);
    }
    requirePlainNames();
    requireDistinct(platforms);
    for (Platform platform : platforms) {
      artifacts.add(
          new Artifact(
              executableName(platform),
              Artifact.EXECUTABLE,
              platform,
              (shelf, out) -> shelf.executable(platform).writeTo(Channels.newChannel(out))));
      artifacts.addAll(Bundles.of(edition, platform, formats));
      artifacts.add(
          Artifact.text(
              edition.stem(platform) + ".cdx.json",
              "sbom",
              platform,
              shelf -> Texts.json(shelf.sbom(platform))));
    }
    noteUnusedBaseImage(reporter);
    // The image comes last, since its base is the slowest thing to check.
    for (ReleaseFormat format : formats) {
      artifacts.addAll(
          switch (format) {
            case TAR_GZ, TAR_XZ, ZIP -> List.of();
            case DEB -> Deb.of(edition, reporter);
            case NPM -> NpmPackages.of(edition, request, reporter);
            case HOMEBREW -> List.of(Homebrew.of(edition, downloads()));
            case SCOOP -> List.of(Scoop.of(edition, downloads()));
            case INSTALLER -> Installers.of(edition, downloads());
            case OCI -> images(scratch, reporter);
          });
    }
    artifacts.add(Checksums.of(artifacts, null));
    List<Artifact> listed = List.copyOf(artifacts);
    artifacts.add(Artifact.text(ReleaseMark.INDEX, "index", null, shelf -> index(listed, shelf)));
  }

  public List<Artifact> artifacts() {
    return artifacts;
  }

  public String executableName(Platform platform) {
    return edition.stem(platform) + platform.executableSuffix();
  }

  /** These names stand in file names, URLs and scripts of every kind. */
  private void requirePlainNames() {
    var names = new ArrayList<>(edition.product().commands());
    names.add(edition.name());
    for (String name : names) {
      if (!name.matches("\\w[\\w.+-]{0,99}")) {
        throw new Failure(
            DiagnosticId.BAD_NAME,
            "\"" + name + "\" can't name a release or one of its commands",
            "Use up to 100 of ASCII's letters, digits and . _ + -, and start with a letter or digit.");
      }
    }
  }

  private static void requireDistinct(List<Platform> platforms) {
    for (Platform platform : platforms) {
      if (platforms.indexOf(platform) != platforms.lastIndexOf(platform)) {
        throw Failure.usage(
            "two targets are for " + platform + ", and a release has one build a platform",
            "Keep one of them in --targets.");
      }
    }
  }

  private Downloads downloads() {
    return Downloads.of(request.get(Options.DOWNLOAD_URL), edition);
  }

  private List<Artifact> images(Path scratch, Reporter reporter) throws IOException {
    String base = request.get(Options.BASE_IMAGE);
    if (base == null) {
      throw Failure.usage(
          "the format oci needs --base-image",
          "Name one with the C and C++ libraries, such as debian:stable-slim, or tar://FILE.");
    }
    var baseImage = new BaseImage(base, Fetching.settings(request), Fetching.listener(reporter));
    if (request.isOn(Options.DRY_RUN) && !base.startsWith(Options.TAR)) {
      reporter.report(
          Finding.note(DiagnosticId.BAD_BASE_IMAGE, "a dry run doesn't check the base image", ""));
      return List.of(ImageArchive.of(edition, List.of()));
    }
    return List.of(
        ImageArchive.of(edition, ContainerImage.forEachCpu(edition, baseImage, scratch, reporter)));
  }

  /** No more than a note, since --formats may leave out an image that the configuration has. */
  private void noteUnusedBaseImage(Reporter reporter) {
    if (request.has(Options.BASE_IMAGE)
        && !request.list(Options.FORMATS).contains(ReleaseFormat.OCI)) {
      reporter.report(
          Finding.note(
              DiagnosticId.BASE_IMAGE_UNUSED,
              "a base image is named, but this release makes no image",
              "To make one, add oci to --formats."));
    }
  }

  private String index(List<Artifact> files, Shelf shelf) {
    var list = new ArrayList<Object>();
    for (Artifact file : files) {
      list.add(
          Texts.fields(
              "path", file.name(),
              "format", file.format(),
              "target", file.platform() == null ? null : file.platform().toString(),
              "sha256", shelf.sha256(file.name())));
    }
    return Texts.json(
        Texts.fields(
            "generator", ReleaseMark.COMMENT,
            "name", edition.name(),
            "version", edition.version(),
            "commands", edition.product().commands(),
            "files", list));
  }
}
