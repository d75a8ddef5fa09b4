package jpkg.internal.pipeline;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.LongConsumer;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.Platform;
import jpkg.internal.model.Archiving;
import jpkg.internal.model.Assembly;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.BuildResult;
import jpkg.internal.model.BuildResult.Executable;
import jpkg.internal.model.BuildTarget;
import jpkg.internal.model.Inventory;
import jpkg.internal.model.Options;
import jpkg.internal.model.Reporter;
import jpkg.internal.packer.Packer;
import jpkg.internal.producer.compact.Compactor;
import jpkg.internal.release.Archive;
import jpkg.internal.release.Artifact;
import jpkg.internal.release.Checksums;
import jpkg.internal.release.Shelf;
import jpkg.internal.signing.Signing;
import jpkg.internal.vfs.Backpack;
import jpkg.internal.vfs.BackpackWriter;
import jpkg.internal.vfs.Compression;
import jpkg.internal.vfs.Content;
import jpkg.internal.vfs.FileTree;

/** Takes one app through the stages: one walk, then each target on a thread of its own. */
final class Build<W, R> {
  private final App<W, R> app;
  private final Signing signing;
  private final Reporter reporter;
  private final BuildRequest request;
  private final List<BuildTarget> targets;
  private final List<Path> outputs;
  private final Path folder;
  private final Staging staging = new Staging();
  private final List<Artifact> archives;
  private final List<Path> written = new ArrayList<>();

  /** {@code given} is the request before the configuration has added to it. */
  Build(App<W, R> app, BuildRequest given, Reporter reporter) throws IOException {
    this(
        app,
        new Signing(given, app.request(), app.targets(), app::product, reporter),
        reporter,
        OutputNames.of(
            app.request(), app.request().nameOr(app.name()), app.targets(), app.inputs()),
        List.of());
  }

  /** {@code later} are the files that the caller will make from the outputs. */
  Build(App<W, R> app, Signing signing, Reporter reporter, List<Path> outputs, List<Path> later) {
    this.app = app;
    this.signing = signing;
    this.reporter = reporter;
    this.request = app.request();
    this.targets = app.targets();
    this.outputs = outputs;
    this.folder = outputs.get(0).resolveSibling("");
    this.archives = archives();
    written.addAll(later);
    written.addAll(outputs);
    written.addAll(archivePaths());
  }

  /** What {@code --archive} adds. A release makes archives of its own. */
  private List<Artifact> archives() {
    Archiving kind = request.get(Options.ARCHIVE, Archiving.NONE);
    var files = new ArrayList<Artifact>();
    if (kind != Archiving.NONE && !request.forRelease()) {
      for (int i = 0; i < targets.size(); i++) {
        Path output = outputs.get(i);
        String name = String.valueOf(output.getFileName());
        files.add(
            Archive.of(
                name, targets.get(i).platform(), kind, () -> staging.locate(output), reporter));
      }
      files.add(Checksums.of(files, folder.resolve(Checksums.FILE_NAME)));
    }
    return files;
  }

  private List<Path> archivePaths() {
    return archives.stream().map(file -> folder.resolve(file.name())).toList();
  }

  BuildResult run() throws IOException {
    var inputs = new ArrayList<>(app.inputs());
    inputs.addAll(request.list(Options.RUNTIME));
    inputs.addAll(request.privateFiles());
    Optional.ofNullable(request.get(Options.ICON)).ifPresent(inputs::add);
    OutputChecks.requireWritable(written);
    OutputChecks.requireNotInputs(written, inputs);
    reporter.stopOnError();
    try (var tasks = new Tasks(targets.size(), reporter)) {
      return request.isOn(Options.DRY_RUN) ? plan(tasks) : build(tasks);
    }
  }

  private BuildResult plan(Tasks tasks) throws IOException {
    List<W> selected = walk(tasks);
    reporter.stopOnWarning(request);
    return result(tasks.run(i -> sizes(i, selected.get(i)).planned()), selected);
  }

  private BuildResult build(Tasks tasks) throws IOException {
    app.beforeBuild();
    List<Future<R>> fetching = tasks.start(i -> app.runtime(targets.get(i)));
    List<W> selected = walk(tasks);
    try (var writer = new BackpackWriter(request.get(Options.COMPRESS, Compression.NONE));
        staging) {
      List<Executable> produced = produceAll(tasks, selected, fetching, writer);
      Optional<App.Hook> hook = app.afterBuild();
      if (hook.isPresent()) {
        // A hook needs the real path, and what it does, such as signing, belongs in the archives.
        commit();
        for (Path output : outputs) {
          hook.get().run(output);
        }
      }
      reporter.stopOnWarning(request);
      List<Executable> executables = tasks.run(i -> sign(i, selected.get(i), produced.get(i)));
      signing.notarize();
      new ArtifactWriter(
              folder,
              new Shelf(folder, app.isServer()),
              staging,
              reporter,
              (step, done, total) -> {})
          .write(archives);
      commit();
      return result(executables, selected);
    }
  }

  private void commit() throws IOException {
    reporter.stopOnWarning(request);
    staging.commit();
  }

  private List<W> walk(Tasks tasks) throws IOException {
    W walk = app.walk(written);
    reporter.stopOnError();
    return tasks.run(i -> select(walk, targets.get(i)));
  }

  private W select(W walk, BuildTarget target) throws IOException {
    W selected = app.select(walk, target);
    Inventory inventory = app.inventory(selected);
    OutputChecks.requireNotShipped(written, inventory.shipment());
    reporter.report(ShipmentChecks.check(inventory.shipment(), target, maxPayloadSize(target)));
    return selected;
  }

  private List<Executable> produceAll(
      Tasks tasks, List<W> selected, List<Future<R>> fetching, BackpackWriter writer)
      throws IOException {
    List<Future<List<Content>>> compressing =
        tasks.start(i -> compressCold(selected.get(i), writer));
    List<R> runtimes = tasks.await(fetching);
    List<Assembly> assemblies =
        tasks.run(i -> app.assemble(selected.get(i), runtimes.get(i), targets.get(i)));
    List<List<Content>> cold = tasks.await(compressing);
    return tasks.run(
        i -> {
          Backpack backpack = writer.write(tree(i, assemblies.get(i)).cold(cold.get(i)));
          return produce(i, selected.get(i), runtimes.get(i), assemblies.get(i), backpack);
        });
  }

  /** It runs while the target's Node compiles. */
  private List<Content> compressCold(W selected, BackpackWriter writer) throws IOException {
    List<Content> cold = request.has(Options.COMPRESS) ? List.of() : app.cold(selected);
    try {
      writer.prepare(cold);
      return cold;
    } catch (LinkageError e) {
      reporter.report(
          Finding.note(
              DiagnosticId.NO_ZSTD,
              "zstd can't be loaded on this machine, so no file is compressed",
              ""));
      return List.of();
    }
  }

  private FileTree tree(int i, Assembly assembly) throws IOException {
    BuildTarget target = targets.get(i);
    FileTree tree = Packer.pack(assembly, target);
    if (tree.sizeBound() > maxPayloadSize(target)) {
      throw new Failure(ShipmentChecks.tooLarge(tree.sizeBound(), target, maxPayloadSize(target)));
    }
    return tree;
  }

  private Executable produce(int i, W selected, R runtime, Assembly assembly, Backpack backpack)
      throws IOException {
    Path output = outputs.get(i);
    staging.write(output, true, file -> assembly.producer().produce(backpack, file));
    Executable plain =
        sizes(i, selected).written(assembly, backpack, sizeOf(output), app.localeSaving(runtime));
    Compactor compactor = app.compactor(selected, runtime).orElse(null);
    return compactor == null ? plain : compact(i, selected, plain, compactor);
  }

  /** The system judges the unpacked file too, so that is signed before it is compressed. */
  private Executable compact(int i, W selected, Executable plain, Compactor compactor)
      throws IOException {
    Platform platform = targets.get(i).platform();
    Path output = outputs.get(i);
    Path inner = staging.locate(output);
    reporter.stopOnWarning(request);
    if (signing.isFor(platform)) {
      String name = "unpacked/" + output.getFileName();
      signing.sign(platform, name, inner, app.inventory(selected).shipment());
    }
    String step = "Compressing " + output.getFileName();
    long size = Files.size(inner);
    LongConsumer progress = done -> reporter.listener().onProgress(step, done, size);
    Path scratch = staging.scratchBeside(output);
    progress.accept(0);
    staging.write(output, true, file -> compactor.write(inner, scratch, file, progress));
    return plain.movedTo(output, size).compacted(sizeOf(output));
  }

  private long sizeOf(Path output) throws IOException {
    return Files.size(staging.locate(output));
  }

  private Executable sign(int i, W selected, Executable produced) throws IOException {
    Platform platform = targets.get(i).platform();
    Path output = outputs.get(i);
    if (!signing.isFor(platform)) {
      return produced;
    } else if (app.afterBuild().isPresent()) {
      // The hook may have run the file, and macOS kills a program that was rewritten after it ran.
      staging.write(output, true, Content.of(output)::writeTo);
    }
    String name = String.valueOf(output.getFileName());
    signing.sign(platform, name, staging.locate(output), app.inventory(selected).shipment());
    return produced.movedTo(output, sizeOf(output));
  }

  private SizeBreakdown sizes(int i, W selected) {
    return new SizeBreakdown(targets.get(i), outputs.get(i), app.inventory(selected));
  }

  private long maxPayloadSize(BuildTarget target) {
    // What --compress makes of it is for the producer to judge.
    return request.get(Options.COMPRESS, Compression.NONE) == Compression.NONE
        ? Math.min(app.maxPayloadSize(target), BackpackWriter.MAX_SIZE)
        : BackpackWriter.MAX_SIZE;
  }

  private BuildResult result(List<Executable> built, List<W> selected) {
    if (request.isOn(Options.DEBUG)) {
      built.stream()
          .flatMap(executable -> executable.files().stream())
          .map(
              file ->
                  Finding.note(DiagnosticId.DEBUG, "ships: " + file.reason(), "").at(file.path()))
          .forEach(reporter::report);
    }
    return new BuildResult(
        List.copyOf(built),
        archivePaths(),
        app.inventory(selected.get(0)).privateFiles(),
        app.role(),
        app.otherCommands(),
        reporter.diagnostics(),
        request.isOn(Options.DRY_RUN));
  }
}
