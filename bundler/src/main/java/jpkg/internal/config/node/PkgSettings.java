package jpkg.internal.config.node;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jpkg.api.Diagnostic;
import jpkg.internal.fetch.Platform.Os;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.BuildTarget;
import jpkg.internal.model.Flag;
import jpkg.internal.model.Flags;
import jpkg.internal.model.NodeFlags;
import jpkg.internal.model.Reporter;

/** Carries pkg's settings over to a request, and speaks of those that jpkg can't honour. */
public final class PkgSettings {
  private static final Map<String, Flag> LISTS =
      Map.of(
          "targets", Flags.TARGETS,
          "options", Flags.OPTIONS,
          "publicPackages", NodeFlags.PUBLIC_PACKAGES,
          "noDictionary", NodeFlags.NO_DICT);

  private static final Map<String, Flag> SWITCHES =
      Map.of(
          "debug", Flags.DEBUG,
          "bytecode", NodeFlags.NO_BYTECODE,
          "public", NodeFlags.PUBLIC,
          "fallbackToSource", NodeFlags.FALLBACK_TO_SOURCE,
          "nativeBuild", NodeFlags.NO_NATIVE_BUILD,
          "signature", NodeFlags.NO_SIGNATURE,
          "sea", NodeFlags.SEA);

  private PkgSettings() {}

  /** pkg's variables count only under pkg's command line. */
  public static BuildRequest withEnvironment(BuildRequest request, Reporter reporter) {
    if (!request.isOn(Flags.PKG_STYLE)) {
      return request;
    }
    var environment = new HashMap<>(request.environment());
    String cache = environment.getOrDefault("PKG_CACHE_PATH", "");
    if (!cache.isBlank() && environment.getOrDefault("JPKG_CACHE", "").isBlank()) {
      environment.put("JPKG_CACHE", request.folder().resolve(cache).resolve("jpkg").toString());
    }
    var changed =
        new BuildRequest(request.folder(), request.input(), environment, request.values());
    String node = environment.getOrDefault("PKG_NODE_PATH", "");
    if (node.isBlank()) {
      return changed;
    }
    reporter.report(
        Diagnostic.note(
            "pkg-node-path",
            "PKG_NODE_PATH counts as --runtime " + node,
            "It must be a stock Node. If it is one that pkg patched, unset the variable."));
    return changed.withDefault(Flags.RUNTIME, List.of(node));
  }

  public static BuildRequest withConfig(BuildRequest request, PkgConfig config, Reporter reporter) {
    if (request.isOn(NodeFlags.SOURCELESS)) {
      // The flag beats the keys that say otherwise.
      request = request.withDefault(NodeFlags.PUBLIC, List.of("false"));
      request = request.withDefault(NodeFlags.NO_BYTECODE, List.of("false"));
    }
    for (Map.Entry<String, Flag> row : LISTS.entrySet()) {
      request = request.withDefault(row.getValue(), config.list(row.getKey()));
    }
    for (Map.Entry<String, Flag> row : SWITCHES.entrySet()) {
      boolean negative = row.getValue().toString().startsWith("--no-");
      List<String> value =
          config.flag(row.getKey()).stream().map(on -> String.valueOf(on != negative)).toList();
      request = request.withDefault(row.getValue(), value);
    }
    String outputPath = config.text("outputPath").orElse("");
    if (!request.has(Flags.OUTPUT) && !outputPath.isBlank()) {
      request = request.withDefault(Flags.OUT_PATH, List.of(outputPath));
    }
    String compress = config.text("compress").orElse("");
    if (!request.has(Flags.COMPRESS) && !compress.isBlank()) {
      request = request.with(Flags.COMPRESS, PkgCompression.translate(compress, reporter));
    }
    if (config.seaConfig().isPresent()) {
      reporter.report(
          Diagnostic.warning(
              "pkg-sea-config",
              "\"seaConfig\" is not used: jpkg writes the single-executable settings itself",
              "Remove it. \"options\" bakes in flags, and the code cache is on by default."));
    }
    return request;
  }

  public static void review(BuildRequest request, List<BuildTarget> targets, Reporter reporter) {
    if (request.isOn(NodeFlags.SOURCELESS)) {
      reviewSourceless(request, reporter);
    } else if (request.isOn(Flags.PKG_STYLE) && !request.isOn(NodeFlags.PUBLIC)) {
      reporter.report(
          Diagnostic.warning(
              "source-ships",
              "the app's source ships in the executable, where pkg would have kept only bytecode",
              "Add --sourceless to leave it out, or --public to accept this."));
    }
    if (request.isOn(NodeFlags.NO_SIGNATURE)
        && targets.stream().anyMatch(target -> target.platform().os() == Os.MACOS)) {
      reporter.report(
          Diagnostic.warning(
              "pkg-signature",
              "--no-signature is not honoured: macOS executables are always signed ad hoc",
              "codesign --force replaces that signature with yours."));
    }
    if (request.has(NodeFlags.NO_DICT)) {
      reporter.report(
          Diagnostic.note(
              "pkg-no-dict", "--no-dict has nothing to skip: jpkg has no built-in dictionary", ""));
    }
    if (request.has(NodeFlags.NO_NATIVE_BUILD) && !request.isOn(NodeFlags.NO_NATIVE_BUILD)) {
      reporter.report(
          Diagnostic.note(
              "pkg-native-build",
              "jpkg never runs prebuild-install",
              "It takes each target's addons from platform packages and prebuilds folders."));
    }
  }

  private static void reviewSourceless(BuildRequest request, Reporter reporter) {
    for (Flag flag : List.of(NodeFlags.NO_BYTECODE, NodeFlags.PUBLIC)) {
      if (request.isOn(flag)) {
        reporter.report(
            Diagnostic.error(
                "usage",
                "--sourceless and " + flag + " ask for opposite things",
                "Drop one of them."));
      }
    }
    if (request.isOn(NodeFlags.FALLBACK_TO_SOURCE)) {
      reporter.report(
          Diagnostic.warning(
              "pkg-fallback",
              "--fallback-to-source is not honoured with --sourceless: the build fails instead",
              "Name under \"assets\" each file whose source may ship."));
    }
  }
}
