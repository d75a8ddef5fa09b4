package jpkg.api;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Flag;
import jpkg.internal.model.Flags;
import jpkg.internal.model.JvmFlags;
import jpkg.internal.model.NodeFlags;
import jpkg.internal.model.Reporter;
import jpkg.internal.pipeline.Pipeline;

/**
 * A build, described step by step. Each setting is the flag of {@code jpkg build} with that name.
 * Instances are immutable, so one can be the base of several builds.
 *
 * <pre>{@code
 * BuildResult result = Jpkg.of(Path.of("my-cli")).targets("linux", "win").build();
 * }</pre>
 */
public final class Jpkg {
  /** How each file is stored. */
  public enum Compression {
    NONE,
    GZIP,
    ZSTD
  }

  /** Where Node comes from. */
  public enum RuntimeSource {
    OFFICIAL,
    NPM
  }

  private final BuildRequest request;

  private Jpkg(BuildRequest request) {
    this.request = request;
  }

  /** Starts from a folder, a package.json, a script or a jar. */
  public static Jpkg of(Path input) {
    return new Jpkg(BuildRequest.of(Path.of("").toAbsolutePath(), input, System.getenv()));
  }

  public Jpkg targets(String... targets) {
    return with(Flags.TARGETS, List.of(targets));
  }

  public Jpkg output(Path file) {
    return with(Flags.OUTPUT, file);
  }

  public Jpkg outPath(Path folder) {
    return with(Flags.OUT_PATH, folder);
  }

  public Jpkg config(Path file) {
    return with(NodeFlags.CONFIG, file);
  }

  public Jpkg options(String... runtimeFlags) {
    return with(Flags.OPTIONS, List.of(runtimeFlags));
  }

  public Jpkg compress(Compression compression) {
    return with(Flags.COMPRESS, List.of(compression.name()));
  }

  public Jpkg bytecode(boolean on) {
    return with(NodeFlags.NO_BYTECODE, !on);
  }

  public Jpkg sourceless(boolean on) {
    return with(NodeFlags.SOURCELESS, on);
  }

  public Jpkg prune(boolean on) {
    return with(NodeFlags.PRUNE, on);
  }

  public Jpkg unpack(String... globs) {
    return with(NodeFlags.UNPACK, List.of(globs));
  }

  public Jpkg classPath(Path... jarsAndFolders) {
    return with(JvmFlags.CLASS_PATH, jarsAndFolders);
  }

  public Jpkg mainClass(String name) {
    return with(JvmFlags.MAIN_CLASS, List.of(name));
  }

  public Jpkg addModules(String... modules) {
    return with(JvmFlags.ADD_MODULES, List.of(modules));
  }

  public Jpkg icon(Path file) {
    return with(Flags.ICON, file);
  }

  public Jpkg archive(boolean on) {
    return with(Flags.ARCHIVE, on);
  }

  public Jpkg runtimes(Path... files) {
    return with(Flags.RUNTIME, files);
  }

  public Jpkg runtimeSource(RuntimeSource source) {
    return with(Flags.RUNTIME_SOURCE, List.of(source.name()));
  }

  public Jpkg offline(boolean on) {
    return with(Flags.OFFLINE, on);
  }

  public Jpkg dryRun(boolean on) {
    return with(Flags.DRY_RUN, on);
  }

  public Jpkg debug(boolean on) {
    return with(Flags.DEBUG, on);
  }

  /** Takes the place of this process's environment, from which the cache and proxies are read. */
  public Jpkg environment(Map<String, String> variables) {
    return new Jpkg(
        new BuildRequest(
            request.folder(), request.input(), Map.copyOf(variables), request.values()));
  }

  /**
   * Builds, and prints nothing but what the project's own hooks print, on standard error.
   *
   * @throws JpkgException if it fails; earlier outputs are then as they were
   */
  public BuildResult build() {
    return build((step, done, total) -> {});
  }

  /** As {@link #build()}, with word of the slow steps. */
  public BuildResult build(ProgressListener listener) {
    return Pipeline.standard().run(request, new Reporter(listener, System.err));
  }

  private Jpkg with(Flag flag, List<String> values) {
    return new Jpkg(request.with(flag, values));
  }

  private Jpkg with(Flag flag, boolean on) {
    return new Jpkg(request.with(flag, on));
  }

  private Jpkg with(Flag flag, Path... paths) {
    return with(flag, Arrays.stream(paths).map(path -> path.toAbsolutePath().toString()).toList());
  }
}
