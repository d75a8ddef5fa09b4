package jpkg.internal.model;

import static jpkg.internal.model.Option.choice;
import static jpkg.internal.model.Option.choices;
import static jpkg.internal.model.Option.list;
import static jpkg.internal.model.Option.path;
import static jpkg.internal.model.Option.paths;
import static jpkg.internal.model.Option.spelledPath;
import static jpkg.internal.model.Option.text;
import static jpkg.internal.model.Option.texts;
import static jpkg.internal.model.Option.toggle;
import static jpkg.internal.model.Options.Trait.BUILD;
import static jpkg.internal.model.Options.Trait.CHECK;
import static jpkg.internal.model.Options.Trait.FETCH;
import static jpkg.internal.model.Options.Trait.JVM_ONLY;
import static jpkg.internal.model.Options.Trait.NODE_ONLY;
import static jpkg.internal.model.Options.Trait.NO_KEY;
import static jpkg.internal.model.Options.Trait.PKG;
import static jpkg.internal.model.Options.Trait.RELEASE;

import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.fetch.RuntimeSource;
import jpkg.internal.model.Option.Shape;
import jpkg.internal.vfs.Compression;

/**
 * The options of a build and a release, a row each, in the order of the help. A row is all that it
 * takes: the flag, its help and completion, and the key of the configuration are derived from it.
 */
public final class Options {
  /** Which commands have an option's flag, and where it doesn't apply. */
  public enum Trait {
    /** {@code jpkg build}, and so {@code jpkg release} too. */
    BUILD,
    RELEASE,
    CHECK,
    FETCH,
    /** pkg's command line. It also has what the messages of a build may advise. */
    PKG,
    NODE_ONLY,
    JVM_ONLY,
    NO_KEY
  }

  /** How {@link #BASE_IMAGE} names a file. */
  public static final String TAR = "tar://";

  private static final Map<Option<?>, Set<Trait>> ROWS = new LinkedHashMap<>();

  public static final Option<List<String>> TARGETS =
      row(
          list(
              "-t --targets",
              "TARGET",
              "[node<version>-]<linux|alpine|macos|win>[-<x64|arm64>], or host."
                  + " Default: linux,macos,win, or host with --output."),
          BUILD,
          PKG,
          FETCH);
  public static final Option<Path> OUTPUT =
      row(
          spelledPath(
                  "-o --output",
                  "FILE",
                  "The executable to write. Several targets add the parts in which they differ.")
              .locate(Options::outputFile),
          BUILD,
          PKG);
  public static final Option<Path> OUT_PATH =
      row(
          path("--out-path", "DIR", "The folder to write to. Default: the current one."),
          BUILD,
          PKG);
  public static final Option<List<String>> RUNTIME_FLAGS =
      row(
          list(
              "--options",
              "OPTION",
              "Flags of the runtime to bake in, such as expose-gc,max-old-space-size=4096."),
          BUILD,
          PKG,
          CHECK);
  public static final Option<Compression> COMPRESS =
      row(
          choice(
              "-C --compress",
              Shape.TEXT,
              List.of(Compression.ZSTD, Compression.GZIP, Compression.NONE),
              "Compress each file: a smaller executable that starts a little later."),
          BUILD,
          PKG);
  public static final Option<Path> ICON =
      row(path("--icon", "FILE", "The icon of Windows executables."), BUILD, PKG);
  public static final Option<Archiving> ARCHIVE =
      row(
          choice(
              "--archive",
              Shape.SUFFIX,
              List.of(Archiving.AUTO, Archiving.XZ, Archiving.NONE),
              "Also write a .tar.gz or .zip for each target, or a .tar.xz, and SHA256SUMS."),
          BUILD,
          PKG);
  public static final Option<String> APP_VERSION =
      row(
          text(
                  "--app-version",
                  "VERSION",
                  "The app's version, in place of its own. A tag's v is dropped.")
              .map(AppVersion::ofTag),
          BUILD);
  public static final Option<String> BIN =
      row(text("--bin", "NAME", "Which command of the package's several."), BUILD, NODE_ONLY);
  public static final Option<List<Path>> RUNTIME =
      row(
          paths(
              "--runtime",
              "FILE",
              "A runtime to use for the target that it serves. May be repeated."),
          BUILD,
          PKG,
          CHECK);
  public static final Option<RuntimeSource> RUNTIME_SOURCE =
      row(
          choice(
              "--runtime-source",
              Shape.TEXT,
              List.of(RuntimeSource.values()),
              "Where Node comes from. Default: JPKG_RUNTIME_SOURCE, else the first that has it."),
          BUILD,
          PKG,
          CHECK,
          FETCH);
  public static final Option<Boolean> OFFLINE =
      row(toggle("--offline", "Download nothing."), BUILD, PKG, CHECK, FETCH);
  public static final Option<Boolean> DRY_RUN =
      row(
          toggle("--dry-run", "Say what would be done; download and write nothing."),
          BUILD,
          PKG,
          FETCH);
  public static final Option<Boolean> STRICT =
      row(toggle("--strict", "Fail on any warning, and write nothing."), BUILD, PKG);
  public static final Option<Boolean> DEBUG =
      row(
          toggle("-d --debug", "Say why each file ships, and let the executable list its files."),
          BUILD,
          PKG);

  public static final Option<List<String>> CLASS_PATH =
      row(
          texts(
              "--class-path",
              "PATH",
              "For a jar: more jars and folders, written as for java. May be repeated."),
          BUILD,
          JVM_ONLY);
  public static final Option<String> MAIN_CLASS =
      row(
          text("--main-class", "CLASS", "For a jar: the class to start. Default: its Main-Class."),
          BUILD,
          JVM_ONLY);
  public static final Option<List<String>> ADD_MODULES =
      row(list("--add-modules", "MODULE", "For a jar: more JDK modules to ship."), BUILD, JVM_ONLY);

  public static final Option<String> SCRIPT =
      row(
          text("--script", "NAME", "Package what npm run NAME starts, as a server."),
          BUILD,
          CHECK,
          NODE_ONLY);
  public static final Option<Map<String, String>> ENV =
      row(
          texts(
                  "--env",
                  "NAME=VALUE",
                  "A default for a variable of the app's environment. May be repeated.")
              .map(Options::variables),
          BUILD,
          CHECK,
          NODE_ONLY);
  public static final Option<Path> CONFIG =
      row(
          path("-c --config", "FILE", "A config file to read in place of the pkg field."),
          BUILD,
          PKG,
          CHECK,
          NODE_ONLY,
          NO_KEY);
  public static final Option<Boolean> BYTECODE =
      row(
          toggle("--no-bytecode", "Ship no code cache, so that every host builds the same bytes."),
          BUILD,
          PKG,
          NODE_ONLY);
  public static final Option<Boolean> SOURCELESS =
      row(
          toggle("--sourceless", "Ship the app's own code as bytecode alone."),
          BUILD,
          PKG,
          NODE_ONLY);
  public static final Option<Boolean> PRUNE =
      row(
          toggle("--prune", "Drop types, source maps, docs and tests from dependencies."),
          BUILD,
          PKG,
          NODE_ONLY);
  public static final Option<List<String>> LOCALES =
      row(
          list(
              "--locales",
              "LIST",
              "Keep only these languages' data for Intl, as in en,de. Default: all."),
          BUILD,
          PKG,
          NODE_ONLY);
  public static final Option<List<String>> UNPACK =
      row(
          texts(
              "--unpack", "GLOB", "Put only these files on disk for native code. May be repeated."),
          BUILD,
          PKG,
          NODE_ONLY);

  public static final Option<List<ReleaseFormat>> FORMATS =
      row(
          choices(
              "--formats",
              "FORMAT",
              List.of(ReleaseFormat.values()),
              "More to make: ${COMPLETION-CANDIDATES}."),
          RELEASE);
  public static final Option<String> DOWNLOAD_URL =
      row(
          text(
              "--download-url",
              "URL",
              "Where the files will be published. Default: the repository's GitHub release."),
          RELEASE);
  public static final Option<String> BASE_IMAGE =
      row(
          text("--base-image", "REF", "For oci: an image in a registry, or tar://FILE.")
              .locate(Options::image),
          RELEASE);
  public static final Option<String> DESCRIPTION =
      row(text("--description", "TEXT", "Beats the app's own."), RELEASE);
  public static final Option<String> LICENSE =
      row(text("--license", "SPDX", "Beats the app's own."), RELEASE);
  public static final Option<String> HOMEPAGE =
      row(text("--homepage", "URL", "Beats the app's own."), RELEASE);
  public static final Option<String> MAINTAINER =
      row(text("--maintainer", "TEXT", "As Name <mail>. Default: the app's author."), RELEASE);
  public static final Option<String> KEY_STORE =
      row(
          spelledPath(
                  "--sign-keystore",
                  "STORE",
                  "Sign Windows executables with this key store. JPKG_SIGN_PASSWORD holds its password.")
              .locate(Options::fileOrName),
          RELEASE);
  public static final Option<String> STORE_TYPE =
      row(
          text("--sign-storetype", "TYPE", "For a token or a service: one of jsign's types."),
          RELEASE);
  public static final Option<String> KEY_ALIAS =
      row(text("--sign-alias", "NAME", "Which key, if the store has several."), RELEASE);
  public static final Option<Path> CERTIFICATE =
      row(path("--sign-certificate", "FILE", "The key's chain, if the store lacks it."), RELEASE);
  public static final Option<String> TIMESTAMP_URL =
      row(text("--timestamp-url", "URL", "The RFC 3161 server that dates the signature."), RELEASE);

  public static final Option<Boolean> COMPILE_NODE =
      row(toggle("-b --build", "Compile Node from source, and do not download it."), PKG, NO_KEY);
  public static final Option<Boolean> PUBLIC =
      row(toggle("--public", "The app's source may ship, so do not warn that it does."), PKG);
  public static final Option<List<String>> PUBLIC_PACKAGES =
      row(list("--public-packages", "NAME", "Not needed: packages ship as source."), PKG);
  public static final Option<Boolean> FALLBACK_TO_SOURCE =
      row(toggle("--fallback-to-source", "Not needed: source ships beside the bytecode."), PKG);
  public static final Option<Boolean> NATIVE_BUILD =
      row(toggle("--no-native-build", "Not needed: jpkg runs no install script."), PKG);
  public static final Option<List<String>> NO_DICT =
      row(list("--no-dict", "NAME", "Not needed: jpkg has no built-in dictionary."), PKG);
  public static final Option<Boolean> SIGNATURE =
      row(
          toggle("--no-signature", "Not honoured: macOS executables are always signed ad hoc."),
          PKG);
  public static final Option<Boolean> SEA =
      row(toggle("--sea", "Not needed: jpkg always builds on stock Node."), PKG);

  private Options() {}

  private static <T> Option<T> row(Option<T> option, Trait... traits) {
    ROWS.put(option, Set.of(traits));
    return option;
  }

  public static List<Option<?>> with(Trait trait) {
    return ROWS.keySet().stream().filter(option -> has(option, trait)).toList();
  }

  /** Those that the configuration can set. Only Node apps have one. */
  public static List<Option<?>> withKeys() {
    return ROWS.keySet().stream()
        .filter(option -> !has(option, NO_KEY) && !has(option, JVM_ONLY))
        .toList();
  }

  private static boolean has(Option<?> option, Trait trait) {
    return ROWS.getOrDefault(option, Set.of()).contains(trait);
  }

  private static Path outputFile(String spelled, Path folder) {
    Path file = folder.resolve(spelled).normalize();
    if (file.getFileName() == null || spelled.matches("(.*[/\\\\])?\\.{0,2}")) {
      throw new Failure(
          DiagnosticId.USAGE,
          "--output " + spelled + " names a folder",
          "Use --out-path for a folder.");
    }
    return file;
  }

  private static Map<String, String> variables(List<String> assignments) {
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

  private static String image(String reference, Path folder) {
    return reference.startsWith(TAR)
        ? TAR + folder.resolve(reference.substring(TAR.length()))
        : reference;
  }

  /** A signing service's name for its store may be no valid path. */
  private static String fileOrName(String text, Path folder) {
    var file = new File(folder.toFile(), text);
    return file.isFile() && !new File(text).isAbsolute() ? file.getPath() : text;
  }
}
