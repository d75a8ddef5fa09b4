package jpkg.api;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.model.AppVersion;
import jpkg.internal.model.Archiving;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Reporter;
import jpkg.internal.model.Toggle;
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
        new BuildRequest.Draft(Path.of("").toAbsolutePath(), input, System.getenv()).build());
  }

  public Jpkg targets(String... targets) {
    return with(draft -> draft.targets = given("--targets", targets));
  }

  public Jpkg output(Path file) {
    return with(draft -> draft.output = file.toAbsolutePath().toString());
  }

  public Jpkg outPath(Path folder) {
    return with(draft -> draft.outPath = folder.toAbsolutePath());
  }

  public Jpkg config(Path file) {
    return with(draft -> draft.config = file.toAbsolutePath());
  }

  public Jpkg options(String... runtimeFlags) {
    return with(draft -> draft.runtimeFlags = given("--options", runtimeFlags));
  }

  public Jpkg compress(Compression compression) {
    return with(
        draft -> draft.compression = jpkg.internal.vfs.Compression.valueOf(compression.name()));
  }

  public Jpkg bytecode(boolean on) {
    return with(draft -> draft.bytecode = Toggle.of(on));
  }

  public Jpkg sourceless(boolean on) {
    return with(draft -> draft.sourceless = on);
  }

  public Jpkg prune(boolean on) {
    return with(draft -> draft.prune = on);
  }

  /** The languages whose data for {@code Intl} is kept, such as {@code "en", "de"}. */
  public Jpkg locales(String... tags) {
    return with(draft -> draft.locales = given("--locales", tags));
  }

  public Jpkg unpack(String... globs) {
    return with(draft -> draft.unpack = given("--unpack", globs));
  }

  /** Packages what {@code npm run NAME} starts, as a server. */
  public Jpkg script(String name) {
    return with(draft -> draft.script = BuildRequest.given("--script", name));
  }

  /** Defaults for the app's environment, each as {@code NAME=VALUE}. */
  public Jpkg env(String... assignments) {
    return with(draft -> draft.variables = BuildRequest.variables(List.of(assignments)));
  }

  public Jpkg classPath(Path... jarsAndFolders) {
    return with(
        draft ->
            draft.classPath =
                Arrays.stream(jarsAndFolders)
                    .map(path -> path.toAbsolutePath().toString())
                    .toList());
  }

  public Jpkg mainClass(String name) {
    return with(draft -> draft.mainClass = BuildRequest.given("--main-class", name));
  }

  public Jpkg addModules(String... modules) {
    return with(draft -> draft.addModules = given("--add-modules", modules));
  }

  public Jpkg icon(Path file) {
    return with(draft -> draft.icon = file.toAbsolutePath());
  }

  public Jpkg archive(boolean on) {
    return with(draft -> draft.archive = on ? Archiving.AUTO : Archiving.NONE);
  }

  /** As {@code --archive=xz}. */
  public Jpkg archiveAsXz() {
    return with(draft -> draft.archive = Archiving.XZ);
  }

  public Jpkg bin(String name) {
    return with(draft -> draft.bin = BuildRequest.given("--bin", name));
  }

  public Jpkg appVersion(String version) {
    return with(
        draft -> draft.appVersion = AppVersion.ofTag(BuildRequest.given("--app-version", version)));
  }

  public Jpkg runtimes(Path... files) {
    return with(draft -> draft.runtimes = Arrays.stream(files).map(Path::toAbsolutePath).toList());
  }

  public Jpkg runtimeSource(RuntimeSource source) {
    return with(
        draft -> draft.runtimeSource = jpkg.internal.fetch.RuntimeSource.valueOf(source.name()));
  }

  public Jpkg offline(boolean on) {
    return with(draft -> draft.offline = on);
  }

  public Jpkg dryRun(boolean on) {
    return with(draft -> draft.dryRun = on);
  }

  public Jpkg strict(boolean on) {
    return with(draft -> draft.strict = on);
  }

  public Jpkg debug(boolean on) {
    return with(draft -> draft.debug = Toggle.of(on));
  }

  /** Takes the place of this process's environment, from which the cache and proxies are read. */
  public Jpkg environment(Map<String, String> variables) {
    return with(draft -> draft.environment = Map.copyOf(variables));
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

  private Jpkg with(Consumer<BuildRequest.Draft> change) {
    try {
      return new Jpkg(request.with(change));
    } catch (Failure failure) {
      throw Conversions.exception(failure);
    }
  }

  private static List<String> given(String flag, String... values) {
    return Arrays.stream(values).map(value -> BuildRequest.given(flag, value)).toList();
  }
}
