package jpkg.internal.config.node;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.Platform.Os;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.BuildTarget;
import jpkg.internal.model.Option;
import jpkg.internal.model.Options;
import jpkg.internal.model.Reporter;
import jpkg.internal.resolve.PackageJson;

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
    BuildRequest changed = request.withEnvironment(environment);
    String node = environment.getOrDefault("PKG_NODE_PATH", "");
    if (node.isBlank()) {
      return changed;
    }
    reporter.report(
        Finding.note(
            DiagnosticId.PKG_NODE_PATH,
            "PKG_NODE_PATH counts as --runtime " + node,
            "It must be a stock Node. If it is one that pkg patched, unset the variable."));
    return request.has(Options.RUNTIME)
        ? changed
        : changed.with(Options.RUNTIME, List.of(request.folder().resolve(node)));
  }

  /** The command line beats the configuration. */
  public static BuildRequest withConfig(
      BuildRequest request, OpenProject project, Reporter reporter) {
    if (project.config().hasSeaConfig()) {
      reporter.report(
          Finding.warning(
              DiagnosticId.PKG_SEA_CONFIG,
              "\"seaConfig\" is not used: jpkg writes the single-executable settings itself",
              "Remove it. \"options\" bakes in flags, and the code cache is on by default."));
    }
    BuildRequest filled = project.config().fillIn(request, overruled(request, project), reporter);
    if (pkgWouldHideSource(filled, project) && !filled.isOn(Options.SOURCELESS)) {
      reporter.report(
          Finding.warning(
              DiagnosticId.SOURCE_SHIPS,
              "the app's source ships in the executable, where pkg would have kept only bytecode",
              "Add --sourceless to leave it out, or --public to accept this."));
    }
    // Of the two keys, a build takes "output" and a release "outPath".
    return filled.has(Options.OUTPUT) && !request.has(Options.OUTPUT)
        ? filled.withWords(Options.OUT_PATH, List.of(), request.folder())
        : filled;
  }

  /** pkg looks for the licence only in the file that holds its configuration. */
  private static boolean pkgWouldHideSource(BuildRequest request, OpenProject project) {
    PackageJson manifest = project.config().wrapper();
    return request.dialect().expectsHiddenSource()
        && !request.isOn(Options.PUBLIC)
        && (manifest == null || !PublicLicenses.isPublic(manifest));
  }

  /** The same for {@code jpkg check}, to which the keys of other commands are of no concern. */
  public static BuildRequest forCheck(
      BuildRequest request, OpenProject project, Reporter reporter) {
    Set<Option<?>> unread = overruled(request, project);
    Options.withKeys().stream()
        .filter(option -> !option.traits().contains(Option.Trait.CHECK))
        .forEach(unread::add);
    return project.config().fillIn(request, unread, reporter);
  }

  /** The options whose keys would answer a question that the command line has answered. */
  private static Set<Option<?>> overruled(BuildRequest request, OpenProject project) {
    var overruled = new HashSet<Option<?>>();
    if (request.has(Options.OUTPUT) || request.has(Options.OUT_PATH)) {
      overruled.addAll(List.of(Options.OUTPUT, Options.OUT_PATH));
    }
    if (request.forRelease()) {
      overruled.add(Options.OUTPUT);
    }
    if (project.entryNamed() || request.has(Options.BIN) || request.has(Options.SCRIPT)) {
      overruled.addAll(List.of(Options.BIN, Options.SCRIPT));
    }
    if (!request.get(Options.SERVER, true)) {
      overruled.add(Options.SCRIPT);
    }
    if (request.has(Options.SCRIPT)) {
      overruled.add(Options.SERVER);
    }
    if (request.isOn(Options.SOURCELESS)) {
      overruled.addAll(List.of(Options.BYTECODE, Options.PUBLIC));
    }
    return overruled;
  }

  public static void review(BuildRequest request, List<BuildTarget> targets, Reporter reporter) {
    if (request.isOn(Options.SOURCELESS)) {
      reviewSourceless(request, reporter);
    }
    if (!request.get(Options.SIGNATURE, true)
        && targets.stream().anyMatch(target -> target.platform().os() == Os.MACOS)) {
      reporter.report(
          Finding.warning(
              DiagnosticId.PKG_SIGNATURE,
              "--no-signature is not honoured: macOS executables are always signed ad hoc",
              "`jpkg build --macos-keystore` or codesign replaces that signature with yours."));
    }
    if (request.has(Options.NO_DICT)) {
      reporter.report(
          Finding.note(
              DiagnosticId.PKG_NO_DICT,
              "--no-dict has nothing to skip: jpkg has no built-in dictionary",
              ""));
    }
    if (request.isOn(Options.NATIVE_BUILD)) {
      reporter.report(
          Finding.note(
              DiagnosticId.PKG_NATIVE_BUILD,
              "jpkg never runs prebuild-install",
              "It takes each target's addons from platform packages and prebuilds folders."));
    }
  }

  private static void reviewSourceless(BuildRequest request, Reporter reporter) {
    if (!request.get(Options.BYTECODE, true)) {
      reporter.report(againstSourceless("--no-bytecode"));
    }
    if (request.isOn(Options.PUBLIC)) {
      reporter.report(againstSourceless("--public"));
    }
    if (request.isOn(Options.FALLBACK_TO_SOURCE)) {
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
        "Drop one of them. --no-sourceless undoes the configuration's key.");
  }
}
