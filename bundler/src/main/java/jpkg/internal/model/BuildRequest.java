package jpkg.internal.model;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.fetch.RuntimeSource;
import jpkg.internal.vfs.Compression;
import org.jspecify.annotations.Nullable;

/**
 * All that a build is told. Nothing after it reads arguments or the process's environment.
 *
 * @param folder the absolute folder in which the build was started
 * @param targets as they were spelled; empty if none was named
 * @param output as it was spelled, since a slash at its end is a mistake to report
 * @param forRelease whether it builds the executables of a release
 * @param withheld files that a release reads, such as its signing key; they never ship
 * @param runtimeFlags what {@code --options} bakes in
 */
public record BuildRequest(
    Path folder,
    Path input,
    Dialect dialect,
    Map<String, String> environment,
    List<String> targets,
    @Nullable String output,
    @Nullable Path outPath,
    List<String> runtimeFlags,
    @Nullable Compression compression,
    @Nullable Path icon,
    Archiving archive,
    @Nullable String appVersion,
    boolean forRelease,
    List<Path> withheld,
    List<Path> runtimes,
    @Nullable RuntimeSource runtimeSource,
    boolean offline,
    boolean dryRun,
    boolean strict,
    Toggle debug,
    ForNode node,
    ForJvm jvm,
    ForPkg pkg) {

  /** What only Node apps take. */
  public record ForNode(
      @Nullable Path config,
      Toggle bytecode,
      boolean sourceless,
      boolean prune,
      List<String> locales,
      List<String> unpack,
      @Nullable String bin,
      @Nullable String script,
      Map<String, String> variables) {
    /** The flags behind the settings that were made. */
    public List<String> flags() {
      var flags = new ArrayList<String>();
      addIf(config != null, "--config", flags);
      addIf(bytecode != Toggle.UNSET, "--no-bytecode", flags);
      addIf(sourceless, "--sourceless", flags);
      addIf(prune, "--prune", flags);
      addIf(!locales.isEmpty(), "--locales", flags);
      addIf(!unpack.isEmpty(), "--unpack", flags);
      addIf(bin != null, "--bin", flags);
      addIf(script != null, "--script", flags);
      addIf(!variables.isEmpty(), "--env", flags);
      return flags;
    }
  }

  /** What only JVM apps take. */
  public record ForJvm(
      List<String> classPath, @Nullable String mainClass, List<String> addModules) {
    /** The flags behind the settings that were made. */
    public List<String> flags() {
      var flags = new ArrayList<String>();
      addIf(!classPath.isEmpty(), "--class-path", flags);
      addIf(mainClass != null, "--main-class", flags);
      addIf(!addModules.isEmpty(), "--add-modules", flags);
      return flags;
    }
  }

  /** What stands only on pkg's command line and in its config. */
  public record ForPkg(
      boolean compileNode,
      Toggle publicSource,
      Toggle fallbackToSource,
      Toggle nativeBuild,
      Toggle signature,
      List<String> noDictionary) {}

  public List<String> targetsOrDefault() {
    if (!targets.isEmpty()) {
      return targets;
    }
    if (forRelease) {
      return List.of("linux-x64", "linux-arm64", "macos-x64", "macos-arm64", "win-x64");
    }
    return output != null ? List.of("host") : List.of("linux", "macos", "win");
  }

  /** Refuses a blank value for the setting that users know by that flag. */
  public static String given(String flag, String value) {
    if (value.isBlank()) {
      throw new Failure(
          DiagnosticId.USAGE, flag + " has an empty value", "Give it one, or leave it out.");
    }
    return value;
  }

  /** Reads the values of {@code --env}. */
  public static Map<String, String> variables(List<String> assignments) {
    var variables = new TreeMap<String, String>();
    for (String assignment : assignments) {
      if (!assignment.matches("(?s)[^=\\s\\x00]+=[^\\x00]*")) {
        throw new Failure(
            DiagnosticId.USAGE,
            "--env " + assignment + " is not of the form NAME=VALUE",
            "Write it as in --env PORT=8080.");
      }
      String[] parts = assignment.split("=", 2);
      variables.put(parts[0], parts[1]);
    }
    return variables;
  }

  /** A copy, with what the change sets. */
  public BuildRequest with(Consumer<Draft> change) {
    var copy = new Draft(folder, input, environment);
    copy.dialect = dialect;
    copy.targets = targets;
    copy.output = output;
    copy.outPath = outPath;
    copy.runtimeFlags = runtimeFlags;
    copy.compression = compression;
    copy.icon = icon;
    copy.archive = archive;
    copy.appVersion = appVersion;
    copy.forRelease = forRelease;
    copy.withheld = withheld;
    copy.runtimes = runtimes;
    copy.runtimeSource = runtimeSource;
    copy.offline = offline;
    copy.dryRun = dryRun;
    copy.strict = strict;
    copy.debug = debug;
    copy.config = node.config;
    copy.bytecode = node.bytecode;
    copy.sourceless = node.sourceless;
    copy.prune = node.prune;
    copy.locales = node.locales;
    copy.unpack = node.unpack;
    copy.bin = node.bin;
    copy.script = node.script;
    copy.variables = node.variables;
    copy.classPath = jvm.classPath;
    copy.mainClass = jvm.mainClass;
    copy.addModules = jvm.addModules;
    copy.compileNode = pkg.compileNode;
    copy.publicSource = pkg.publicSource;
    copy.fallbackToSource = pkg.fallbackToSource;
    copy.nativeBuild = pkg.nativeBuild;
    copy.signature = pkg.signature;
    copy.noDictionary = pkg.noDictionary;

    change.accept(copy);
    return copy.build();
  }

  private static void addIf(boolean made, String flag, List<String> flags) {
    if (made) {
      flags.add(flag);
    }
  }

  /** A request while its settings are being gathered. */
  public static final class Draft {
    public final Path folder;
    public final Path input;
    public Dialect dialect = Dialect.JPKG;
    public Map<String, String> environment;
    public List<String> targets = List.of();
    public @Nullable String output;
    public @Nullable Path outPath;
    public List<String> runtimeFlags = List.of();
    public @Nullable Compression compression;
    public @Nullable Path icon;
    public Archiving archive = Archiving.NONE;
    public @Nullable String appVersion;
    public boolean forRelease;
    public List<Path> withheld = List.of();
    public List<Path> runtimes = List.of();
    public @Nullable RuntimeSource runtimeSource;
    public boolean offline;
    public boolean dryRun;
    public boolean strict;
    public Toggle debug = Toggle.UNSET;

    public @Nullable Path config;
    public Toggle bytecode = Toggle.UNSET;
    public boolean sourceless;
    public boolean prune;
    public List<String> locales = List.of();
    public List<String> unpack = List.of();
    public @Nullable String bin;
    public @Nullable String script;
    public Map<String, String> variables = Map.of();

    public List<String> classPath = List.of();
    public @Nullable String mainClass;
    public List<String> addModules = List.of();

    public boolean compileNode;
    public Toggle publicSource = Toggle.UNSET;
    public Toggle fallbackToSource = Toggle.UNSET;
    public Toggle nativeBuild = Toggle.UNSET;
    public Toggle signature = Toggle.UNSET;
    public List<String> noDictionary = List.of();

    public Draft(Path folder, Path input, Map<String, String> environment) {
      this.folder = folder;
      this.input = folder.resolve(input);
      this.environment = environment;
    }

    public BuildRequest build() {
      return new BuildRequest(
          folder,
          input,
          dialect,
          environment,
          targets,
          output,
          outPath,
          runtimeFlags,
          compression,
          icon,
          archive,
          appVersion,
          forRelease,
          withheld,
          runtimes,
          runtimeSource,
          offline,
          dryRun,
          strict,
          debug,
          new ForNode(config, bytecode, sourceless, prune, locales, unpack, bin, script, variables),
          new ForJvm(classPath, mainClass, addModules),
          new ForPkg(
              compileNode, publicSource, fallbackToSource, nativeBuild, signature, noDictionary));
    }
  }
}
