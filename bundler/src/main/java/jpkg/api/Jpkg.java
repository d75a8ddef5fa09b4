package jpkg.api;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.model.Archiving;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Dialect;
import jpkg.internal.model.Option;
import jpkg.internal.model.Options;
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
    return new Jpkg(
        BuildRequest.of(Path.of("").toAbsolutePath(), input, Dialect.JPKG, System.getenv()));
  }

  public Jpkg targets(String... targets) {
    return with(Options.TARGETS, targets);
  }

  public Jpkg output(Path file) {
    return with(Options.OUTPUT, absolute(file));
  }

  public Jpkg outPath(Path folder) {
    return with(Options.OUT_PATH, absolute(folder));
  }

  public Jpkg config(Path file) {
    return with(Options.CONFIG, absolute(file));
  }

  public Jpkg options(String... runtimeFlags) {
    return with(Options.RUNTIME_FLAGS, runtimeFlags);
  }

  public Jpkg compress(Compression compression) {
    return with(Options.COMPRESS, compression.name());
  }

  public Jpkg bytecode(boolean on) {
    return with(Options.BYTECODE, String.valueOf(on));
  }

  public Jpkg sourceless(boolean on) {
    return with(Options.SOURCELESS, String.valueOf(on));
  }

  public Jpkg prune(boolean on) {
    return with(Options.PRUNE, String.valueOf(on));
  }

  /** The languages whose data for {@code Intl} is kept, such as {@code "en", "de"}. */
  public Jpkg locales(String... tags) {
    return with(Options.LOCALES, tags);
  }

  public Jpkg unpack(String... globs) {
    return with(Options.UNPACK, globs);
  }

  /** Packages what {@code npm run NAME} starts, as a server. */
  public Jpkg script(String name) {
    return with(Options.SCRIPT, name);
  }

  /** Packages several scripts as the commands of one server. The first is the default. */
  public Jpkg scripts(String... names) {
    return with(Options.SCRIPT, names);
  }

  /** Whether the app is a server, whatever its package.json suggests. */
  public Jpkg server(boolean on) {
    return new Jpkg(request.with(Options.SERVER, on));
  }

  /** Defaults for the app's environment, each as {@code NAME=VALUE}. */
  public Jpkg env(String... assignments) {
    return with(Options.ENV, assignments);
  }

  public Jpkg classPath(Path... jarsAndFolders) {
    return with(Options.CLASS_PATH, absolute(jarsAndFolders));
  }

  public Jpkg mainClass(String name) {
    return with(Options.MAIN_CLASS, name);
  }

  public Jpkg addModules(String... modules) {
    return with(Options.ADD_MODULES, modules);
  }

  public Jpkg icon(Path file) {
    return with(Options.ICON, absolute(file));
  }

  public Jpkg compact(boolean on) {
    return with(Options.COMPACT, String.valueOf(on));
  }

  public Jpkg hideConsole(boolean on) {
    return with(Options.HIDE_CONSOLE, String.valueOf(on));
  }

  public Jpkg archive(boolean on) {
    return with(Options.ARCHIVE, Options.ARCHIVE.wordFor(on));
  }

  /** As {@code --archive=xz}. */
  public Jpkg archiveAsXz() {
    return with(Options.ARCHIVE, Archiving.XZ.name());
  }

  public Jpkg bin(String name) {
    return with(Options.BIN, name);
  }

  /** What the outputs are called. */
  public Jpkg name(String name) {
    return with(Options.NAME, name);
  }

  public Jpkg appVersion(String version) {
    return with(Options.APP_VERSION, version);
  }

  public Jpkg runtimes(Path... files) {
    return with(Options.RUNTIME, absolute(files));
  }

  public Jpkg runtimeSource(RuntimeSource source) {
    return with(Options.RUNTIME_SOURCE, source.name());
  }

  public Jpkg offline(boolean on) {
    return with(Options.OFFLINE, String.valueOf(on));
  }

  public Jpkg dryRun(boolean on) {
    return with(Options.DRY_RUN, String.valueOf(on));
  }

  public Jpkg strict(boolean on) {
    return with(Options.STRICT, String.valueOf(on));
  }

  /** Accepts the warnings with these ids. The configuration's {@code allow} adds to them. */
  public Jpkg allow(String... ids) {
    return with(Options.ALLOW, ids);
  }

  public Jpkg debug(boolean on) {
    return with(Options.DEBUG, String.valueOf(on));
  }

  /** Takes the place of this process's environment, from which the cache and proxies are read. */
  public Jpkg environment(Map<String, String> variables) {
    return new Jpkg(request.withEnvironment(Map.copyOf(variables)));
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
    try {
      return Conversions.result(
          Pipeline.standard().run(request, new Reporter(listener::onProgress, System.err)));
    } catch (Failure failure) {
      throw Conversions.exception(failure);
    }
  }

  private Jpkg with(Option<?> option, String... words) {
    try {
      return new Jpkg(request.withWords(option, List.of(words), request.folder()));
    } catch (Failure failure) {
      throw Conversions.exception(failure);
    }
  }

  private static String[] absolute(Path... files) {
    return Arrays.stream(files)
        .map(file -> file.toAbsolutePath().toString())
        .toArray(String[]::new);
  }
}
