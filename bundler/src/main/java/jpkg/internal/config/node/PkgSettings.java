package jpkg.internal.config.node;

import java.util.HashMap;
import java.util.List;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.Platform.Os;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.BuildTarget;
import jpkg.internal.model.Reporter;
import jpkg.internal.model.Toggle;

/** Carries pkg's settings over to a request, and speaks of those that jpkg can't honour. */
public final class PkgSettings {
  private PkgSettings() {}

  /** pkg's variables count only under pkg's command line. */
  public static BuildRequest withEnvironment(BuildRequest request, Reporter reporter) {
    if (!request.dialect().pkgVariables()) {
      return request;
    }
    var environment = new HashMap<>(request.environment());
    String cache = environment.getOrDefault("PKG_CACHE_PATH", "");
    if (!cache.isBlank() && environment.getOrDefault("JPKG_CACHE", "").isBlank()) {
      environment.put("JPKG_CACHE", request.folder().resolve(cache).resolve("jpkg").toString());
    }
    BuildRequest changed = request.with(draft -> draft.environment = environment);
    String node = environment.getOrDefault("PKG_NODE_PATH", "");
    if (node.isBlank()) {
      return changed;
    }
    reporter.report(
        Finding.note(
            DiagnosticId.PKG_NODE_PATH,
            "PKG_NODE_PATH counts as --runtime " + node,
            "It must be a stock Node. If it is one that pkg patched, unset the variable."));
    return request.runtimes().isEmpty()
        ? changed.with(draft -> draft.runtimes = List.of(draft.folder.resolve(node)))
        : changed;
  }

  public static BuildRequest withConfig(BuildRequest request, PkgConfig config, Reporter reporter) {
    if (config.seaConfig().isPresent()) {
      reporter.report(
          Finding.warning(
              DiagnosticId.PKG_SEA_CONFIG,
              "\"seaConfig\" is not used: jpkg writes the single-executable settings itself",
              "Remove it. \"options\" bakes in flags, and the code cache is on by default."));
    }
    return request.with(draft -> fillIn(draft, config, reporter));
  }

  /** Flags beat the configuration. */
  private static void fillIn(BuildRequest.Draft request, PkgConfig config, Reporter reporter) {
    request.targets = or(request.targets, config.list("targets"));
    request.runtimeFlags = or(request.runtimeFlags, config.list("options"));
    request.noDictionary = or(request.noDictionary, config.list("noDictionary"));
    request.debug = request.debug.or(config.flag("debug"));
    request.fallbackToSource = request.fallbackToSource.or(config.flag("fallbackToSource"));
    request.nativeBuild = request.nativeBuild.or(config.flag("nativeBuild"));
    request.signature = request.signature.or(config.flag("signature"));
    // --sourceless beats the keys that say otherwise.
    if (!request.sourceless) {
      request.bytecode = request.bytecode.or(config.flag("bytecode"));
      request.publicSource = request.publicSource.or(config.flag("public"));
    }
    String outputPath = config.text("outputPath").orElse("");
    if (request.output == null && request.outPath == null && !outputPath.isBlank()) {
      request.outPath = request.folder.resolve(outputPath);
    }
    String compress = config.text("compress").orElse("");
    if (request.compression == null && !compress.isBlank()) {
      request.compression = PkgCompression.translate(compress, reporter);
    }
  }

  private static List<String> or(List<String> given, List<String> fallback) {
    return given.isEmpty() ? fallback : given;
  }

  public static void review(BuildRequest request, List<BuildTarget> targets, Reporter reporter) {
    if (request.node().sourceless()) {
      reviewSourceless(request, reporter);
    } else if (request.dialect().expectsHiddenSource()
        && request.pkg().publicSource() != Toggle.ON) {
      reporter.report(
          Finding.warning(
              DiagnosticId.SOURCE_SHIPS,
              "the app's source ships in the executable, where pkg would have kept only bytecode",
              "Add --sourceless to leave it out, or --public to accept this."));
    }
    if (request.pkg().signature() == Toggle.OFF
        && targets.stream().anyMatch(target -> target.platform().os() == Os.MACOS)) {
      reporter.report(
          Finding.warning(
              DiagnosticId.PKG_SIGNATURE,
              "--no-signature is not honoured: macOS executables are always signed ad hoc",
              "codesign --force replaces that signature with yours."));
    }
    if (!request.pkg().noDictionary().isEmpty()) {
      reporter.report(
          Finding.note(
              DiagnosticId.PKG_NO_DICT,
              "--no-dict has nothing to skip: jpkg has no built-in dictionary",
              ""));
    }
    if (request.pkg().nativeBuild() == Toggle.ON) {
      reporter.report(
          Finding.note(
              DiagnosticId.PKG_NATIVE_BUILD,
              "jpkg never runs prebuild-install",
              "It takes each target's addons from platform packages and prebuilds folders."));
    }
  }

  private static void reviewSourceless(BuildRequest request, Reporter reporter) {
    if (request.node().bytecode() == Toggle.OFF) {
      reporter.report(againstSourceless("--no-bytecode"));
    }
    if (request.pkg().publicSource() == Toggle.ON) {
      reporter.report(againstSourceless("--public"));
    }
    if (request.pkg().fallbackToSource() == Toggle.ON) {
      reporter.report(
          Finding.warning(
              DiagnosticId.PKG_FALLBACK,
              "--fallback-to-source is not honoured with --sourceless: the build fails instead",
              "Name under \"assets\" each file whose source may ship."));
    }
  }

  private static Finding againstSourceless(String flag) {
    return Finding.error(
        DiagnosticId.USAGE,
        "--sourceless and " + flag + " ask for opposite things",
        "Drop one of them.");
  }
}
