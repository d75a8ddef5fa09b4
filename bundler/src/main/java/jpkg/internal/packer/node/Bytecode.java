package jpkg.internal.packer.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.NodeRuntime;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.model.node.NodeApp;
import jpkg.internal.model.node.SourceModule;
import jpkg.internal.packer.node.Compiler.Compiled;
import jpkg.internal.packer.node.Compiler.Job;
import jpkg.internal.vfs.Content;
import org.jspecify.annotations.Nullable;

/**
 * The code caches of one target.
 *
 * @param origin where the executable gets them: "packed", "user" or "none"
 * @param modules by shipped path
 * @param bootstrapCaches by asset name
 * @param blanks what ships in place of each source that is held back
 */
record Bytecode(
    String origin,
    Map<String, Compiled> modules,
    Map<String, byte[]> bootstrapCaches,
    Map<String, Content> blanks,
    List<Finding> diagnostics) {

  private static final String BOOTSTRAP = "node:internal/jpkg/";
  private static final String SNAPSHOT = "/snapshot/app/";

  static Bytecode make(
      NodeApp app,
      NodeRuntime runtime,
      List<String> execArgv,
      BootOptions options,
      @Nullable CompilerProcess early)
      throws IOException {
    if (!options.bytecode()) {
      Sourceless.refuseIf(
          options, "--no-bytecode turns bytecode off", "Drop one of the two flags.");
      return new Bytecode("none", Map.of(), Map.of(), Map.of(), check(options, runtime, execArgv));
    }
    if (!runtime.target().platform().isHost()) {
      return leftToTheUser(runtime, options, "");
    }
    try {
      Sourceless hidden = options.sourceless() ? Sourceless.of(app) : Sourceless.NONE;
      return collect(
          new Compiler(runtime, execArgv, early).compile(jobs(app, hidden), bootstrapJobs()),
          hidden,
          app);
    } catch (CompilerProcess.NotRunnable e) {
      return leftToTheUser(runtime, options, " (" + e.getMessage() + ")");
    }
  }

  private static Bytecode leftToTheUser(NodeRuntime runtime, BootOptions options, String detail) {
    String cause = "this machine can't run " + runtime.target() + detail;
    Sourceless.refuseIf(
        options, cause, "Build each target on a machine of its own kind, or drop --sourceless.");
    Finding note =
        Finding.note(
            DiagnosticId.NO_CODE_CACHE,
            cause + ", so it ships source without a code cache; its first start makes one",
            "");
    var notes = Stream.concat(Stream.of(note), unchecked(options, runtime).stream()).toList();
    return new Bytecode("user", Map.of(), Map.of(), Map.of(), notes);
  }

  /** Compiling tries the baked options. Without it, a mistyped one would show only at run time. */
  private static List<Finding> check(
      BootOptions options, NodeRuntime runtime, List<String> execArgv) throws IOException {
    if (options.nodeOptions().isEmpty() || !runtime.target().platform().isHost()) {
      return unchecked(options, runtime);
    }
    try {
      new Compiler(runtime, execArgv, null).compile(List.of(), List.of());
      return List.of();
    } catch (CompilerProcess.NotRunnable e) {
      return unchecked(options, runtime);
    }
  }

  private static List<Finding> unchecked(BootOptions options, NodeRuntime runtime) {
    String cause = "--options could not be tried on " + runtime.target();
    String fix = "With a flag that this Node lacks, the executable won't start: run it once.";
    return options.nodeOptions().isEmpty()
        ? List.of()
        : List.of(Finding.note(DiagnosticId.UNCHECKED_OPTIONS, cause, fix));
  }

  private static List<Job> jobs(NodeApp app, Sourceless hidden) {
    var formats = new HashMap<>(hidden.scripts());
    for (SourceModule module : app.graph()) {
      // Node compiles TypeScript only after stripping it, to a text that we don't have.
      if (!Sourceless.isTypeScript(module.path())
          && module.format() != SourceModule.Format.UNKNOWN) {
        formats.put(module.path(), module.format());
      }
    }
    var jobs = new ArrayList<Job>();
    for (ShippedFile file : app.shipment().files()) {
      SourceModule.Format format = formats.get(file.path());
      if (format != null && file.body() instanceof ShippedFile.Data data) {
        boolean sourceless = hidden.scripts().containsKey(file.path());
        jobs.add(new Job(SNAPSHOT + file.path(), format.name(), sourceless, data.content()));
      }
    }
    return jobs;
  }

  private static List<Job> bootstrapJobs() {
    var jobs = new ArrayList<Job>();
    for (var asset : Bootstrap.assets(false).entrySet()) {
      Content source = Content.of(asset.getValue());
      jobs.add(new Job(BOOTSTRAP + asset.getKey(), "BOOTSTRAP", false, source));
    }
    return jobs;
  }

  /** A file that doesn't compile ships as it is, and fails as under Node if it is ever loaded. */
  private static Bytecode collect(Compiler.Results results, Sourceless hidden, NodeApp app) {
    var errors = new ArrayList<Finding>();
    for (String path : hidden.scripts().keySet()) {
      String problem = results.problems().get(SNAPSHOT + path);
      if (problem != null) {
        errors.add(Sourceless.cannotHide(path, problem));
      }
    }
    if (!errors.isEmpty()) {
      throw new Failure(errors);
    }
    var diagnostics = new ArrayList<>(hidden.diagnostics());
    String entry = app.shipment().entry();
    String entryProblem = results.problems().get(SNAPSHOT + entry);
    // A preloaded module may be a loader that compiles it first.
    if (entryProblem != null
        && app.start().steps().values().stream().allMatch(step -> step.preloads().isEmpty())) {
      String cause = "Node can't compile the entry: " + entryProblem;
      String fix = "Run it with node to see where, or name the script that your build step writes.";
      String onDisk = app.shipment().root().resolve(entry).toString();
      diagnostics.add(
          Finding.warning(DiagnosticId.ENTRY_SYNTAX, cause, fix).at(entry).naming(onDisk));
    }
    var modules = new HashMap<String, Compiled>();
    var bootstrapCaches = new HashMap<String, byte[]>();
    var blanks = new HashMap<>(hidden.emptied());
    for (var result : results.compiled().entrySet()) {
      String name = result.getKey();
      Compiled compiled = result.getValue();
      if (name.startsWith(BOOTSTRAP)) {
        bootstrapCaches.put(name.substring(BOOTSTRAP.length()) + ".cache", bytes(compiled.cache()));
        continue;
      }
      String path = name.substring(SNAPSHOT.length());
      modules.put(path, compiled);
      if (compiled.blank() != null) {
        blanks.put(path, Content.of(compiled.blank().getBytes(UTF_8)));
      }
    }
    return new Bytecode("packed", modules, bootstrapCaches, blanks, diagnostics);
  }

  private static byte[] bytes(ByteBuffer buffer) {
    var bytes = new byte[buffer.remaining()];
    buffer.duplicate().get(bytes);
    return bytes;
  }
}
