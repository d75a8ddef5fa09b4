package jpkg.internal.pipeline.check;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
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
import jpkg.internal.inspect.PackagedApp;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Fetching;
import jpkg.internal.model.Options;
import jpkg.internal.model.Reporter;
import jpkg.internal.model.node.Project;
import jpkg.internal.model.node.StartCommand;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.vfs.SlashPaths;

/** Runs an app under plain Node, and holds the files that it used against its executable. */
public final class Check {
  private final BuildRequest request;
  private final Reporter reporter;
  private final Contents contents;

  private Check(BuildRequest request, Reporter reporter, Contents contents) {
    this.request = request;
    this.reporter = reporter;
    this.contents = contents;
  }

  /**
   * Reports an error if the executable lacks something.
   *
   * @param request its input is the app's folder
   * @param stop asked as the app starts; what it gives ends the app when it completes
   */
  public static void run(
      Path executable,
      BuildRequest request,
      List<String> arguments,
      Supplier<CompletableFuture<?>> stop,
      Reporter reporter)
      throws IOException {
    try (var app = PackagedApp.open(executable)) {
      var contents = new Contents(app);
      if (!contents.provenance().kind().equals("node")) {
        throw new Failure(
            Finding.error(
                    DiagnosticId.USAGE,
                    "only Node apps can be checked",
                    "A JVM app holds its whole class path.")
                .at(executable.toString()));
      }
      new Check(request, reporter, contents).run(arguments, stop);
    }
  }

  private void run(List<String> arguments, Supplier<CompletableFuture<?>> stop) throws IOException {
    Path root = root();
    Path entry = root.resolve(contents.provenance().entry());
    // A lone script's folder is no input for a build.
    boolean isLone =
        Files.isDirectory(request.input())
            && Files.notExists(request.input().resolve(PackageJson.FILE_NAME));
    try (OpenProject opened = NodeConfig.open(isLone ? entry : request.input(), request, reporter);
        var copies = new PlacedCopies()) {
      Project project = opened.project();
      var unheard = new Reporter(reporter.listener(), reporter.hookOutput());
      BuildRequest configured = PkgSettings.withConfig(request, opened, unheard);
      StartCommand start = startOf(opened, configured, entry, unheard);
      copies.makeFor(start.server());
      var run =
          TracedRun.of(
              node(project, configured),
              start,
              arguments,
              project.folder(),
              request.environment(),
              stop.get());
      if (run.status() != 0) {
        reporter.report(
            Finding.warning(
                DiagnosticId.CHECK_CUT_SHORT,
                "the app exited with "
                    + run.status()
                    + ", so it may not have used all of its files",
                "Give it arguments that work, after --."));
      }
      boolean isServer = start.server() != null;
      Gaps gaps =
          Gaps.of(
              run.uses(),
              root,
              contents,
              isServer ? List.of() : inputs(arguments, project.folder()),
              isServer);
      for (Path secret : gaps.secrets()) {
        reporter.report(
            Finding.note(
                    DiagnosticId.USED_SECRET,
                    "the app read it, and it stays out as a secret",
                    "Provide it, or its settings, where the executable runs.")
                .at(secret.toString()));
      }
      if (!gaps.data().isEmpty()) {
        reporter.report(
            Advice.onData(gaps.data().stream().map(copies::sourceOf).toList(), project));
      }
      reporter.report(
          new Advice(project, opened.config().assetsAsWritten())
              .on(
                  gaps.files().stream().map(copies::sourceOf).filter(this::suitsTheTarget).toList(),
                  file -> contents.holds(SlashPaths.relative(root, file))));
    }
  }

  /** The folder from which the executable's paths count: the app's, or one above it. */
  private Path root() throws IOException {
    String entry = contents.provenance().entry();
    for (Path folder = request.input().toRealPath(); folder != null; folder = folder.getParent()) {
      if (Files.isRegularFile(folder.resolve(entry))) {
        return folder;
      }
    }
    throw new Failure(
        Finding.error(
                DiagnosticId.MISSING_ENTRY,
                "the executable's entry " + entry + " is not in this folder",
                "Name the folder that it was built from.")
            .at(request.input().toString()));
  }

  /** The project's start command, unless the executable was built from another script. */
  private StartCommand startOf(
      OpenProject opened, BuildRequest configured, Path entry, Reporter unheard)
      throws IOException {
    try {
      StartCommand start = opened.started(configured, unheard).start();
      Path declared = Files.exists(start.entry()) ? start.entry().toRealPath() : start.entry();
      // Node completes a name that lacks its extension or its index.js.
      if (entry.toString().startsWith(declared.toString())) {
        return start;
      }
    } catch (Failure noStartCommand) {
      if (request.has(Options.SCRIPT)) {
        throw noStartCommand;
      }
    }
    return StartCommand.of(entry);
  }

  /** The executable's own release, which its addons were made for. */
  private Path node(Project project, BuildRequest configured) {
    var target =
        new Target(
            Objects.requireNonNull(contents.provenance().runtime().version()), Platform.host());
    FetchSettings settings = Fetching.settings(configured).withProject(project.folder());
    var runtimes =
        SuppliedRuntimes.including(
            configured.list(Options.RUNTIME), settings, Fetching.listener(reporter));
    return runtimes.resolve(target).binary();
  }

  /** The files and folders that a command's arguments name. */
  private static List<Path> inputs(List<String> arguments, Path folder) throws IOException {
    var inputs = new ArrayList<Path>();
    for (String argument : arguments) {
      String value = argument.replaceFirst("^-[^=]*=", "");
      File named =
          new File(value).isAbsolute() ? new File(value) : new File(folder.toFile(), value);
      if (!value.isEmpty() && named.exists()) {
        inputs.add(named.toPath().toRealPath());
      }
    }
    return inputs;
  }

  /** An executable for another platform rightly lacks this one's native code. */
  private boolean suitsTheTarget(Path file) {
    Path installed = Gaps.packageOf(file);
    boolean isNative =
        file.toString().endsWith(".node")
            || (installed != null && PackageJson.readIfSound(installed).json().has("os"));
    return !isNative || contents.provenance().target().endsWith(Platform.host().toString());
  }
}
