package jpkg.internal.pipeline.check;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import jpkg.internal.config.SuppliedRuntimes;
import jpkg.internal.config.node.NodeConfig;
import jpkg.internal.config.node.OpenProject;
import jpkg.internal.config.node.PkgSettings;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.FetchSettings;
import jpkg.internal.fetch.Platform;
import jpkg.internal.fetch.Target;
import jpkg.internal.inspect.Contents;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Fetching;
import jpkg.internal.model.Options;
import jpkg.internal.model.Reporter;
import jpkg.internal.model.node.Project;
import jpkg.internal.model.node.Server;
import jpkg.internal.model.node.Step;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.vfs.SlashPaths;
import jpkg.internal.walker.node.NodeWalker;
import jpkg.internal.walker.node.WalkOptions;
import org.jspecify.annotations.Nullable;

/**
 * An executable, and the app on this disk that it was built from. Paths are real.
 *
 * @param root the folder from which the executable's paths count: the app's, or one above it
 * @param selector the arguments that make the executable start what the project does
 * @param node the executable's own release of Node, which its addons were made for
 * @param assets those that the configuration lists
 */
record Subject(
    Path executable,
    Contents contents,
    Path root,
    Project project,
    List<String> selector,
    Path node,
    List<String> assets,
    Predicate<Path> gitIgnores) {

  static Subject of(Path executable, Contents contents, BuildRequest request, Reporter reporter)
      throws IOException {
    if (!contents.provenance().kind().equals("node")) {
      throw new Failure(
          Finding.error(
                  DiagnosticId.USAGE,
                  "only Node apps can be checked",
                  "A JVM app holds its whole class path.")
              .at(executable.toString()));
    }
    Path root = rootOf(contents.provenance().entry(), request.input());
    Path entry = root.resolve(contents.provenance().entry());
    // A lone script's folder is no input for a build.
    boolean isLone =
        Files.isDirectory(request.input())
            && Files.notExists(request.input().resolve(PackageJson.FILE_NAME));
    try (OpenProject opened =
        NodeConfig.open(isLone ? entry : request.input(), request, reporter)) {
      var unheard = new Reporter(reporter.listener(), reporter.hookOutput());
      BuildRequest configured = PkgSettings.forCheck(request, opened, unheard);
      var start = new CheckedStart(opened, contents.start(), root, entry, unheard);
      Project project = opened.project().startedBy(start.command(configured));
      var target =
          new Target(
              Objects.requireNonNull(contents.provenance().runtime().version()), Platform.host());
      FetchSettings settings = Fetching.settings(configured).withProject(project.folder());
      Path node =
          SuppliedRuntimes.including(
                  configured.list(Options.RUNTIME), settings, Fetching.listener(reporter))
              .resolve(target)
              .binary();
      return new Subject(
          executable.toRealPath(),
          contents,
          root,
          project,
          start.selector(configured),
          node.toRealPath(),
          opened.config().assetsAsWritten(),
          new NodeWalker(project).gitIgnored(WalkOptions.of(List.of(), List.of(), request)));
    }
  }

  private static Path rootOf(String entry, Path input) throws IOException {
    for (Path folder = input.toRealPath(); folder != null; folder = folder.getParent()) {
      if (Files.isRegularFile(folder.resolve(entry))) {
        return folder;
      }
    }
    throw new Failure(
        Finding.error(
                DiagnosticId.MISSING_ENTRY,
                "the executable's entry " + entry + " is not in this folder",
                "Name the folder that it was built from.")
            .at(input.toString()));
  }

  boolean isServer() {
    return project.start().server() != null;
  }

  /** Whether Node can start it as the disk has it, with no script that does npm's part. */
  boolean startsDirectly() {
    Step main = project.start().main();
    return project.start().steps().size() == 1
        && main.folder().equals(project.folder())
        && (main.link() == null || Files.isSymbolicLink(main.link()));
  }

  boolean startsHere() {
    return contents.provenance().target().endsWith("-" + Platform.host());
  }

  /** The folder that the app's home stands for. */
  Path checkout() {
    Server server = project.start().server();
    return server == null ? root : server.checkout();
  }

  /** The folders that a framework expects its user to copy into its output, with their places. */
  Map<Path, Path> placed() {
    Server server = project.start().server();
    return server == null || server.framework() == null ? Map.of() : server.framework().placed();
  }

  /** Where the executable has a file of the project, if it has it. */
  Path placeOf(Path file) {
    Server server = project.start().server();
    return server == null || server.framework() == null ? file : server.framework().place(file);
  }

  /** The file as its user knows it, which undoes {@link #placeOf}. */
  Path sourceOf(Path file) {
    return placed().entrySet().stream()
        .filter(move -> file.startsWith(move.getValue()) && Files.notExists(file))
        .map(move -> move.getKey().resolve(move.getValue().relativize(file)))
        .findFirst()
        .orElse(file);
  }

  /** Whether it lies in the project, or among packages that were hoisted above all that ships. */
  boolean owns(Path file) {
    return file.startsWith(root)
        || Stream.iterate(root, Objects::nonNull, Path::getParent)
            .anyMatch(above -> file.startsWith(above.resolve(Resolver.NODE_MODULES)));
  }

  boolean ships(Path file) {
    return file.startsWith(root) && contents.holds(SlashPaths.relative(root, placeOf(file)));
  }

  /** Whether a shipped file has been edited since the build. */
  boolean isEdited(Path file) throws IOException {
    return Files.isRegularFile(file)
        && Files.getLastModifiedTime(file).compareTo(Files.getLastModifiedTime(executable)) > 0
        && !contents.holdsCopy(SlashPaths.relative(root, placeOf(file)), file);
  }

  /** A path as messages give it. */
  String nameOf(Path file) {
    String name = SlashPaths.relative(project.folder(), file);
    return name.isEmpty() ? "." : name;
  }

  /** The folder of the installed package that holds the file, if one does. */
  static @Nullable Path packageOf(Path file) {
    for (int i = file.getNameCount() - 2; i >= 0; i--) {
      if (file.getName(i).toString().equals(Resolver.NODE_MODULES)) {
        String name = file.getName(i + 1).toString();
        int end = i + (name.startsWith("@") ? 3 : 2);
        return name.startsWith(".") || end > file.getNameCount()
            ? null
            : file.getRoot().resolve(file.subpath(0, end));
      }
    }
    return null;
  }

  static boolean isInstalled(Path file) {
    return StreamSupport.stream(file.spliterator(), false)
        .anyMatch(name -> name.toString().equals(Resolver.NODE_MODULES));
  }
}
