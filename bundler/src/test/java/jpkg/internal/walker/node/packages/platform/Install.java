package jpkg.internal.walker.node.packages.platform;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jpkg.internal.config.node.OpenProject;
import jpkg.internal.config.node.ProjectLocator;
import jpkg.internal.config.node.ProjectOptions;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.fetch.Targets;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.model.node.NodeApp;
import jpkg.internal.model.node.Project;
import jpkg.internal.walker.node.NodeWalker;
import jpkg.internal.walker.node.WalkOptions;
import jpkg.internal.walker.node.git.Git;

/** An installed app in {@code app/}, and the releases that it can fetch in {@code registry/}. */
final class Install {
  final List<String> fetched = new ArrayList<>();
  private final Path folder;

  Install(Path folder) {
    this.folder = folder;
  }

  /** The app, with fields of package.json in single quotes. */
  Install app(String fields) throws IOException {
    return manifest("app", "app@1.0.0", fields);
  }

  Install installed(String release, String fields) throws IOException {
    return manifest("app/node_modules/" + name(release), release, fields);
  }

  Install published(String release, String fields) throws IOException {
    return manifest("registry/" + release, release, fields);
  }

  Install manifest(String path, String release, String fields) throws IOException {
    String version = release.substring(release.lastIndexOf('@') + 1);
    String json =
        "{'name': '%s', 'version': '%s'%s}"
            .formatted(name(release), version, fields.isEmpty() ? "" : ", " + fields);
    return text(path + "/package.json", json.replace('\'', '"')).text(path + "/index.js", "");
  }

  Install text(String path, String text) throws IOException {
    Files.writeString(prepare(path), text);
    return this;
  }

  Install binary(String path, String description) throws IOException {
    Files.write(prepare(path), Binaries.of(description)).toFile().setExecutable(true);
    return this;
  }

  Install link(String path, String target) throws IOException {
    Files.createSymbolicLink(prepare(path), Path.of(target));
    return this;
  }

  NodeApp build(String target) throws IOException {
    return build(target, this::fetch);
  }

  NodeApp build(String target, PackageSource source) throws IOException {
    var targets = new Targets(Targets.Spelling.JPKG, () -> "24.18.1").parse(List.of(target));
    try (OpenProject opened =
        ProjectLocator.open(folder.resolve("app"), ProjectOptions.defaults())) {
      Project project = opened.project();
      NodeApp app =
          new NodeWalker(project)
              .walk(new WalkOptions(List.of(), List.of(), List.of(), new Git(null, Map.of())));
      return PlatformFilter.forTarget(app, project, targets.get(0).target(), source);
    }
  }

  static List<String> paths(NodeApp app) {
    return app.shipment().files().stream().map(ShippedFile::path).toList();
  }

  static List<String> packages(NodeApp app) {
    return app.shipment().components().stream()
        .skip(1)
        .map(each -> each.root().replace("node_modules", "n") + "@" + each.version())
        .toList();
  }

  static List<String> findings(NodeApp app) {
    return app.diagnostics().stream()
        .map(each -> each.severity() + " " + each.id().toString())
        .toList();
  }

  private Path fetch(String name, String version, String integrity) {
    fetched.add(name + "@" + version + (integrity == null ? "" : " " + integrity));
    Path release = folder.resolve("registry/" + name + "@" + version);
    if (!Files.exists(release)) {
      throw new Failure(DiagnosticId.PACKAGE_NOT_FOUND, "the registry has no " + name, "");
    }
    return release;
  }

  private Path prepare(String path) throws IOException {
    Files.createDirectories(folder.resolve(path).getParent());
    return folder.resolve(path);
  }

  private static String name(String release) {
    return release.substring(0, release.lastIndexOf('@'));
  }
}
