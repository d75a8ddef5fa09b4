package jpkg.internal.model;

import static jpkg.internal.model.Option.Trait.BUILD;
import static jpkg.internal.model.Option.Trait.CHECK;
import static jpkg.internal.model.Option.Trait.FETCH;
import static jpkg.internal.model.Option.Trait.JVM_ONLY;
import static jpkg.internal.model.Option.Trait.NODE_ONLY;
import static jpkg.internal.model.Option.Trait.NO_KEY;
import static jpkg.internal.model.Option.Trait.PKG;
import static jpkg.internal.model.Option.Trait.RELEASE;
import static jpkg.internal.model.Option.choice;
import static jpkg.internal.model.Option.choices;
import static jpkg.internal.model.Option.list;
import static jpkg.internal.model.Option.path;
import static jpkg.internal.model.Option.paths;
import static jpkg.internal.model.Option.spelledPath;
import static jpkg.internal.model.Option.text;
import static jpkg.internal.model.Option.texts;
import static jpkg.internal.model.Option.toggle;

import java.io.File;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.fetch.RuntimeSource;
import jpkg.internal.model.Option.Shape;
import jpkg.internal.model.Option.Trait;
import jpkg.internal.vfs.Compression;

/**
 * The options of a build and a release, a row each, in the order of the help. A row is all that it
 * takes: the flag, its help and completion, and the key of the configuration are derived from it.
 */
public final class Options {

  /** How {@link #BASE_IMAGE} names a file. */
  public static final String TAR = "tar://";

  public static final Option<List<String>> TARGETS =
      list(
              "-t --targets",
              "TARGET",
              "[node<version>-]<linux|alpine|macos|win>[-<x64|arm64>], or host."
                  + " Default: linux,macos,win, or host with --output.")
          .in(BUILD, PKG, FETCH);
  public static final Option<Path> OUTPUT =
      spelledPath(
              "-o --output",
              "FILE",
              "The executable to write. Several targets add the parts in which they differ.")
          .locate(Options::outputFile)
          .in(BUILD, PKG);
  public static final Option<Path> OUT_PATH =
      path("--out-path", "DIR", "The folder to write to. Default: the current one.").in(BUILD, PKG);
  public static final Option<List<String>> RUNTIME_FLAGS =
      list(
              "--options",
              "OPTION",
              "Flags of the runtime to bake in, such as expose-gc,max-old-space-size=4096.")
          .in(BUILD, PKG, CHECK);
  public static final Option<Compression> COMPRESS =
      choice(
              "-C --compress",
              Shape.TEXT,
              List.of(Compression.ZSTD, Compression.GZIP, Compression.NONE),
              "Compress each file, or none. Default: zstd for those that a start is not likely to read.")
          .in(BUILD, PKG);
  public static final Option<Path> ICON =
      path("--icon", "FILE", "The icon of Windows executables.").in(BUILD, PKG);
  public static final Option<Boolean> HIDE_CONSOLE =
      toggle("--hide-console", "Make Windows executables open no console window.").in(BUILD);
  public static final Option<Archiving> ARCHIVE =
      choice(
              "--archive",
              Shape.SUFFIX,
              List.of(Archiving.AUTO, Archiving.XZ, Archiving.NONE),
              "Also write a .tar.gz or .zip for each target, or a .tar.xz, and SHA256SUMS.")
          .in(BUILD, PKG);
  public static final Option<String> NAME =
      text("--name", "NAME", "What files and packages are called. Default: the app's name.")
          .in(BUILD);
  public static final Option<String> APP_VERSION =
      text(
              "--app-version",
              "VERSION",
              "The app's version, in place of its own. A tag's v is dropped.")
          .map(AppVersion::ofTag)
          .in(BUILD);
  public static final Option<String> BIN =
      text("--bin", "NAME", "Which command of the package's several.").in(BUILD, NODE_ONLY);
  public static final Option<List<Path>> RUNTIME =
      paths("--runtime", "FILE", "A runtime to use for the target that it serves. May be repeated.")
          .in(BUILD, PKG, CHECK);
  public static final Option<RuntimeSource> RUNTIME_SOURCE =
      choice(
              "--runtime-source",
              Shape.TEXT,
              List.of(RuntimeSource.values()),
              "Where Node comes from. Default: JPKG_RUNTIME_SOURCE, else the first that has it.")
          .in(BUILD, PKG, CHECK, FETCH);
  public static final Option<Boolean> OFFLINE =
      toggle("--offline", "Download nothing.").in(BUILD, PKG, CHECK, FETCH);
  public static final Option<Boolean> DRY_RUN =
      toggle("--dry-run", "Say what would be done; download and write nothing.")
          .in(BUILD, PKG, FETCH);
  public static final Option<Boolean> STRICT =
      toggle("--strict", "Fail on any warning, and write nothing.").in(BUILD, PKG);

  /** Its key says more than the flag can, and adds to it, so the configuration reads it itself. */
  public static final Option<List<DiagnosticId>> ALLOW =
      list(
              "--allow",
              "ID",
              "Accept the warnings with this id, also under --strict. May be repeated.")
          .map(IdSpelling::read)
          .in(BUILD, PKG, NO_KEY);

  public static final Option<Boolean> DEBUG =
      toggle("-d --debug", "Say why each file ships, and let the executable list its files.")
          .in(BUILD, PKG);

  public static final Option<List<String>> CLASS_PATH =
      texts(
              "--class-path",
              "PATH",
              "For a jar: more jars and folders, written as for java. May be repeated.")
          .in(BUILD, JVM_ONLY);
  public static final Option<String> MAIN_CLASS =
      text("--main-class", "CLASS", "For a jar: the class to start. Default: its Main-Class.")
          .in(BUILD, JVM_ONLY);
  public static final Option<List<String>> ADD_MODULES =
      list("--add-modules", "MODULE", "For a jar: more JDK modules to ship.").in(BUILD, JVM_ONLY);

  public static final Option<List<String>> SCRIPT =
      texts(
              "--script",
              "NAME",
              "Package what npm run NAME starts, as a server. Repeat it to add further commands.")
          .in(BUILD, CHECK, NODE_ONLY);
  public static final Option<Boolean> SERVER =
      toggle("--server", "Make it a server, which keeps its data where it is started.")
          .in(BUILD, NODE_ONLY);
  public static final Option<Map<String, String>> ENV =
      texts(
              "--env",
              "NAME=VALUE",
              "A default for a variable of the app's environment. May be repeated.")
          .map(Options::variables)
          .in(BUILD, CHECK, NODE_ONLY);
  public static final Option<Path> CONFIG =
      path("-c --config", "FILE", "A config file to read in place of the pkg field.")
          .in(BUILD, PKG, CHECK, NODE_ONLY, NO_KEY);
  public static final Option<Boolean> BYTECODE =
      toggle("--no-bytecode", "Ship no code cache, so that every host builds the same bytes.")
          .in(BUILD, PKG, NODE_ONLY);
  public static final Option<Boolean> SOURCELESS =
      toggle("--sourceless", "Ship the app's own code as bytecode alone.")
          .in(BUILD, PKG, NODE_ONLY);
  public static final Option<Boolean> PRUNE =
      toggle("--prune", "Drop types, source maps, docs and tests from dependencies.")
          .in(BUILD, PKG, NODE_ONLY);
  public static final Option<List<String>> LOCALES =
      list(
              "--locales",
              "LIST",
              "Keep only these languages' data for Intl, as in en,de. Default: all.")
          .in(BUILD, PKG, NODE_ONLY);
  public static final Option<Boolean> COMPACT =
      toggle("--compact", "Make executables a quarter of the size. Their first start unpacks them.")
          .in(BUILD, NODE_ONLY);
  public static final Option<List<String>> UNPACK =
      texts("--unpack", "GLOB", "Put only these files on disk for native code. May be repeated.")
          .in(BUILD, PKG, NODE_ONLY);

  public static final Option<String> KEY_STORE =
      spelledPath(
              "--sign-keystore",
              "STORE",
              "Sign Windows executables with this key store. JPKG_SIGN_PASSWORD holds its password.")
          .map(text -> notTheKey("--sign-keystore", text))
          .locate(Options::fileOrName)
          .in(BUILD);
  public static final Option<String> STORE_TYPE =
      text("--sign-storetype", "TYPE", "For a token or a service: one of jsign's types.").in(BUILD);
  public static final Option<String> KEY_ALIAS =
      text("--sign-alias", "NAME", "Which key, if the store has several.").in(BUILD);
  public static final Option<Path> CERTIFICATE =
      path("--sign-certificate", "FILE", "The key's chain, if the store lacks it.").in(BUILD);
  public static final Option<String> TIMESTAMP_URL =
      text(
              "--timestamp-url",
              "URL",
              "The RFC 3161 server that dates the signature, or none. A public one by default.")
          .in(BUILD);
  public static final Option<Path> MACOS_KEY_STORE =
      keyFile(
              "--macos-keystore",
              "Sign macOS executables with this Developer ID, a .p12 file. JPKG_MACOS_PASSWORD holds its password.")
          .in(BUILD, NODE_ONLY);
  public static final Option<String> MACOS_TIMESTAMP_URL =
      text(
              "--macos-timestamp-url",
              "URL",
              "The server that dates that signature, or none. Default: Apple's.")
          .in(BUILD, NODE_ONLY);
  public static final Option<List<String>> MACOS_ENTITLEMENTS =
      choices(
              "--macos-entitlements",
              "NAME",
              Entitlement.ALL,
              "Entitlements to grant beside those that the app is known to need.")
          .in(BUILD, NODE_ONLY);
  public static final Option<Path> NOTARY_KEY =
      keyFile(
              "--notary-key",
              "Have Apple notarize them, with this App Store Connect API key, a .p8 file.")
          .in(BUILD, NODE_ONLY);
  public static final Option<String> NOTARY_KEY_ID =
      text("--notary-key-id", "ID", "That key's id.").in(BUILD, NODE_ONLY);
  public static final Option<String> NOTARY_ISSUER =
      text("--notary-issuer", "UUID", "That key's issuer.").in(BUILD, NODE_ONLY);
  public static final Option<String> NOTARY_SUBMISSION =
      text("--notary-submission", "ID", "Wait for an earlier submission of the same files.")
          .in(BUILD, NODE_ONLY, NO_KEY);

  public static final Option<List<ReleaseFormat>> FORMATS =
      choices(
              "--formats",
              "FORMAT",
              List.of(ReleaseFormat.values()),
              "More to make: ${COMPLETION-CANDIDATES}.")
          .in(RELEASE);
  public static final Option<String> DOWNLOAD_URL =
      text(
              "--download-url",
              "URL",
              "Where the files will be published. Default: the repository's GitHub release.")
          .in(RELEASE);
  public static final Option<String> BASE_IMAGE =
      text("--base-image", "REF", "For oci: an image in a registry, or tar://FILE.")
          .locate(Options::image)
          .in(RELEASE);
  public static final Option<String> DESCRIPTION =
      text("--description", "TEXT", "Beats the app's own.").in(RELEASE);
  public static final Option<String> LICENSE =
      text("--license", "SPDX", "Beats the app's own.").in(RELEASE);
  public static final Option<String> HOMEPAGE =
      text("--homepage", "URL", "Beats the app's own.").in(RELEASE);
  public static final Option<String> MAINTAINER =
      text("--maintainer", "TEXT", "As Name <mail>. Default: the app's author.").in(RELEASE);

  public static final Option<Boolean> COMPILE_NODE =
      toggle("-b --build", "Compile Node from source, and do not download it.").in(PKG, NO_KEY);
  public static final Option<Boolean> PUBLIC =
      toggle("--public", "The app's source may ship, so do not warn that it does.").in(PKG);
  public static final Option<List<String>> PUBLIC_PACKAGES =
      list("--public-packages", "NAME", "Not needed: packages ship as source.").in(PKG);
  public static final Option<Boolean> FALLBACK_TO_SOURCE =
      toggle("--fallback-to-source", "Not needed: source ships beside the bytecode.").in(PKG);
  public static final Option<Boolean> NATIVE_BUILD =
      toggle("--no-native-build", "Not needed: jpkg runs no install script.").in(PKG);
  public static final Option<List<String>> NO_DICT =
      list("--no-dict", "NAME", "Not needed: jpkg has no built-in dictionary.").in(PKG);
  public static final Option<Boolean> SIGNATURE =
      toggle("--no-signature", "Not honoured: macOS executables are always signed ad hoc.").in(PKG);
  public static final Option<Boolean> SEA =
      toggle("--sea", "Not needed: jpkg always builds on stock Node.").in(PKG);

  private Options() {}

  public static List<Option<?>> with(Trait trait) {
    return Option.ROWS.stream().filter(option -> option.traits().contains(trait)).toList();
  }

  /** Those that the configuration can set. Only Node apps have one. */
  public static List<Option<?>> withKeys() {
    return Option.ROWS.stream()
        .filter(option -> Collections.disjoint(option.traits(), Set.of(NO_KEY, JVM_ONLY)))
        .toList();
  }

  private static Path outputFile(String spelled, Path folder) {
    Path file = folder.resolve(spelled).normalize();
    if (file.getFileName() == null || spelled.matches("(.*[/\\\\])?\\.{0,2}")) {
      throw Failure.usage(
          "--output " + spelled + " names a folder", "Use --out-path for a folder.");
    }
    return file;
  }

  private static Map<String, String> variables(List<String> assignments) {
    var variables = new TreeMap<String, String>();
    for (String assignment : assignments) {
      if (!assignment.matches("(?s)[^=\\s\\x00]+=[^\\x00]*")) {
        throw Failure.usage(
            "--env " + assignment + " is not of the form NAME=VALUE",
            "Write it as in --env PORT=8080.");
      }
      String[] parts = assignment.split("=", 2);
      variables.put(parts[0], parts[1]);
    }
    return variables;
  }

  private static Option<Path> keyFile(String flag, String help) {
    return spelledPath(flag, "FILE", help)
        .locate((text, folder) -> folder.resolve(notTheKey(flag, text)));
  }

  /** Other tools take the key itself here, and a message about a missing file would print it. */
  private static String notTheKey(String flag, String text) {
    if (text.matches("(?s).*(PRIVATE KEY|\\n).*|(MI|LS0t|/u3\\+7Q)[\\w+/= ]{150,}")) {
      throw Failure.usage(
          flag + " must name a file, and not hold the key", "Write the key to a file first.");
    }
    return text;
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
