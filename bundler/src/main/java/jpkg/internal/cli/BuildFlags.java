package jpkg.internal.cli;

import java.util.List;
import jpkg.internal.fetch.RuntimeSource;
import jpkg.internal.model.AppVersion;
import jpkg.internal.model.Archiving;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Toggle;
import jpkg.internal.vfs.Compression;

/** The flags of a build, a row each. Parsing, help and completion are derived from them. */
final class BuildFlags {
  static final BuildFlag TARGETS =
      BuildFlag.list(
          "-t --targets",
          "TARGET",
          "[node<version>-]<linux|alpine|macos|win>[-<x64|arm64>], or host."
              + " Default: linux,macos,win, or host with --output.",
          (request, values) -> request.targets = values);
  static final BuildFlag OUTPUT =
      BuildFlag.spelledPath(
          "-o --output",
          "FILE",
          "The executable to write. Several targets add the parts in which they differ.",
          (request, value) -> request.output = value);
  static final BuildFlag OUT_PATH =
      BuildFlag.path(
          "--out-path",
          "DIR",
          "The folder to write to. Default: the current one.",
          (request, file) -> request.outPath = file);
  static final BuildFlag OPTIONS =
      BuildFlag.list(
          "--options",
          "OPTION",
          "Flags of the runtime to bake in, such as expose-gc,max-old-space-size=4096.",
          (request, values) -> request.runtimeFlags = values);
  static final BuildFlag COMPRESS =
      BuildFlag.choice(
          "-C --compress",
          List.of(Compression.ZSTD, Compression.GZIP, Compression.NONE),
          "Compress each file: a smaller executable that starts a little later.",
          (request, value) -> request.compression = value);
  static final BuildFlag ICON =
      BuildFlag.path(
          "--icon",
          "FILE",
          "The icon of Windows executables.",
          (request, file) -> request.icon = file);
  static final BuildFlag ARCHIVE =
      new BuildFlag(
          Flag.suffix(
              "--archive",
              List.of("auto", "xz"),
              "Also write a .tar.gz or .zip for each target, or a .tar.xz, and SHA256SUMS."),
          (request, values) ->
              request.archive = values.contains("xz") ? Archiving.XZ : Archiving.AUTO);
  static final BuildFlag BIN =
      BuildFlag.text(
          "--bin",
          "NAME",
          "Which command of the package's several.",
          (request, value) -> request.bin = value);
  static final BuildFlag APP_VERSION =
      BuildFlag.text(
          "--app-version",
          "VERSION",
          "The app's version, in place of its own. A tag's v is dropped.",
          (request, value) -> request.appVersion = AppVersion.ofTag(value));
  static final BuildFlag RUNTIME =
      BuildFlag.paths(
          "--runtime",
          "FILE",
          "A runtime to use for the target that it serves. May be repeated.",
          (request, files) -> request.runtimes = files);
  static final BuildFlag RUNTIME_SOURCE =
      BuildFlag.choice(
          "--runtime-source",
          List.of(RuntimeSource.OFFICIAL, RuntimeSource.NPM),
          "Where Node comes from. Default: JPKG_RUNTIME_SOURCE, else official.",
          (request, value) -> request.runtimeSource = value);
  static final BuildFlag OFFLINE =
      BuildFlag.toggle("--offline", "Download nothing.", (request, on) -> request.offline = on);
  static final BuildFlag DRY_RUN =
      BuildFlag.toggle(
          "--dry-run",
          "Say what would be done; download and write nothing.",
          (request, on) -> request.dryRun = on);
  static final BuildFlag STRICT =
      BuildFlag.toggle(
          "--strict",
          "Fail on any warning, and write nothing.",
          (request, on) -> request.strict = on);
  static final BuildFlag DEBUG =
      BuildFlag.toggle(
          "-d --debug",
          "Say why each file ships, and let the executable list its files.",
          (request, on) -> request.debug = Toggle.of(on));

  static final BuildFlag CLASS_PATH =
      BuildFlag.texts(
          "--class-path",
          "PATH",
          "For a jar: more jars and folders, written as for java. May be repeated.",
          (request, values) -> request.classPath = values);
  static final BuildFlag MAIN_CLASS =
      BuildFlag.text(
          "--main-class",
          "CLASS",
          "For a jar: the class to start. Default: its Main-Class.",
          (request, value) -> request.mainClass = value);
  static final BuildFlag ADD_MODULES =
      BuildFlag.list(
          "--add-modules",
          "MODULE",
          "For a jar: more JDK modules to ship.",
          (request, values) -> request.addModules = values);

  static final BuildFlag CONFIG =
      BuildFlag.path(
          "-c --config",
          "FILE",
          "A config file to read in place of the pkg field.",
          (request, file) -> request.config = file);
  static final BuildFlag NO_BYTECODE =
      BuildFlag.toggle(
          "--no-bytecode",
          "Ship no code cache, so that every host builds the same bytes.",
          (request, on) -> request.bytecode = Toggle.of(!on));
  static final BuildFlag SOURCELESS =
      BuildFlag.toggle(
          "--sourceless",
          "Ship the app's own code as bytecode alone.",
          (request, on) -> request.sourceless = on);
  static final BuildFlag PRUNE =
      BuildFlag.toggle(
          "--prune",
          "Drop types, source maps, docs and tests from dependencies.",
          (request, on) -> request.prune = on);
  static final BuildFlag LOCALES =
      BuildFlag.list(
          "--locales",
          "LIST",
          "Keep only these languages' data for Intl, as in en,de. Default: all.",
          (request, values) -> request.locales = values);
  static final BuildFlag UNPACK =
      BuildFlag.texts(
          "--unpack",
          "GLOB",
          "Put only these files on disk for native code. May be repeated.",
          (request, values) -> request.unpack = values);

  static final BuildFlag SCRIPT =
      BuildFlag.text(
          "--script",
          "NAME",
          "Package what npm run NAME starts, as a server.",
          (request, value) -> request.script = value);
  static final BuildFlag ENV =
      BuildFlag.texts(
          "--env",
          "NAME=VALUE",
          "A default for a variable of the app's environment. May be repeated.",
          (request, values) -> request.variables = BuildRequest.variables(values));

  /** Those of {@code jpkg build}, in the order of its help. */
  static final List<BuildFlag> ALL =
      List.of(
          TARGETS,
          OUTPUT,
          OUT_PATH,
          OPTIONS,
          COMPRESS,
          ICON,
          ARCHIVE,
          APP_VERSION,
          BIN,
          RUNTIME,
          RUNTIME_SOURCE,
          OFFLINE,
          DRY_RUN,
          STRICT,
          DEBUG,
          CLASS_PATH,
          MAIN_CLASS,
          ADD_MODULES,
          SCRIPT,
          ENV,
          CONFIG,
          NO_BYTECODE,
          SOURCELESS,
          PRUNE,
          LOCALES,
          UNPACK);

  // The rest stand only on pkg's command line.
  static final BuildFlag BUILD =
      BuildFlag.toggle(
          "-b --build",
          "Compile Node from source, and do not download it.",
          (request, on) -> request.compileNode = on);
  static final BuildFlag PUBLIC =
      BuildFlag.toggle(
          "--public",
          "The app's source may ship, so do not warn that it does.",
          (request, on) -> request.publicSource = Toggle.of(on));
  static final BuildFlag PUBLIC_PACKAGES =
      BuildFlag.list(
          "--public-packages",
          "NAME",
          "Not needed: packages ship as source.",
          (request, values) -> {});
  static final BuildFlag FALLBACK_TO_SOURCE =
      BuildFlag.toggle(
          "--fallback-to-source",
          "Not needed: source ships beside the bytecode.",
          (request, on) -> request.fallbackToSource = Toggle.of(on));
  static final BuildFlag NO_NATIVE_BUILD =
      BuildFlag.toggle(
          "--no-native-build",
          "Not needed: jpkg runs no install script.",
          (request, on) -> request.nativeBuild = Toggle.of(!on));
  static final BuildFlag NO_DICT =
      BuildFlag.list(
          "--no-dict",
          "NAME",
          "Not needed: jpkg has no built-in dictionary.",
          (request, values) -> request.noDictionary = values);
  static final BuildFlag NO_SIGNATURE =
      BuildFlag.toggle(
          "--no-signature",
          "Not honoured: macOS executables are always signed ad hoc.",
          (request, on) -> request.signature = Toggle.of(!on));
  static final BuildFlag SEA =
      BuildFlag.toggle(
          "--sea", "Not needed: jpkg always builds on stock Node.", (request, on) -> {});

  private BuildFlags() {}
}
