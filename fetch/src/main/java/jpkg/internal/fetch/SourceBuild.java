package jpkg.internal.fetch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.fetch.Platform.Os;

/** Compiles Node from its verified source. */
final class SourceBuild {
  private static final int LOG_LINES_SHOWN = 15;
  private static final String NEEDS = "Install what Node's BUILDING.md lists for this platform.";

  private final Target target;
  private final SourceRecipe recipe;
  private final FetchSettings settings;
  private final FetchListener listener;

  /** Fails at once if this host can't follow the recipe. */
  SourceBuild(Target target, SourceRecipe recipe, FetchSettings settings, FetchListener listener) {
    this.target = target;
    this.recipe = recipe;
    this.settings = settings;
    this.listener = listener;
    if (target.platform().os() != Platform.host().os()) {
      throw new Failure(
          DiagnosticId.CANNOT_BUILD,
          "Node for %s can't be compiled on %s".formatted(target.platform(), Platform.host()),
          "Run jpkg fetch --build on that system, and bring its binary here with --runtime.");
    }
    for (String flag : recipe.configureFlags()) {
      if (flag.equals("--shared") || flag.equals("--disable-single-executable-application")) {
        throw new Failure(
            DiagnosticId.CANNOT_BUILD,
            "a Node that is configured with " + flag + " can't carry an app",
            "Drop that flag.");
      }
    }
  }

  /** Differs when the patches or the flags do. */
  String fingerprint() {
    var text = new StringBuilder(String.join("\0", recipe.configureFlags()));
    for (Path patch : recipe.patches()) {
      try {
        text.append('\n').append(Digests.sha256(patch));
      } catch (IOException e) {
        throw new Failure(
            DiagnosticId.CANNOT_BUILD,
            "can't read the patch " + patch + ": " + ErrorText.describe(e),
            "Give --patch a file that patch -p1 can apply to Node's source.");
      }
    }
    return Digests.key(text.toString());
  }

  /** Returns the binary. The licence is left in {@code scratch}. */
  Path compile(Path scratch) throws IOException {
    boolean windows = target.platform().os() == Os.WINDOWS;
    String make = windows ? "" : Tool.find("make", settings, NEEDS);
    Path tree =
        new OfficialDownloads(settings, listener).unpackSource(target.nodeVersion(), scratch);
    for (Path patch : recipe.patches()) {
      String tool = Tool.find("patch", settings, "Install patch.");
      String file = patch.toAbsolutePath().toString();
      run("Applying " + patch, List.of(tool, "-p1", "-f", "-i", file), tree);
    }
    String arch = target.platform().arch().token();
    if (windows) {
      run("Compiling", List.of(tree.resolve("vcbuild.bat").toString(), "release", arch), tree);
    } else {
      List<String> configure = new ArrayList<>();
      configure.add(tree.resolve("configure").toString());
      configure.add("--dest-cpu=" + arch);
      if (!target.platform().isHost()) {
        configure.add("--cross-compiling");
      }
      configure.addAll(recipe.configureFlags());
      run("Configuring", configure, tree);
      run("Compiling", List.of(make, "-j" + Runtime.getRuntime().availableProcessors()), tree);
    }
    if (Files.exists(tree.resolve(NodeRuntime.LICENSE))) {
      Files.move(tree.resolve(NodeRuntime.LICENSE), scratch.resolve(NodeRuntime.LICENSE));
    }
    return tree.resolve("out/Release/node" + target.platform().executableSuffix());
  }

  private void run(String step, List<String> command, Path tree) throws IOException {
    Map<String, String> environment = new HashMap<>(settings.environment());
    if (target.platform().os() == Os.WINDOWS) {
      // vcbuild.bat hands this variable to configure.
      environment.put("config_flags", String.join(" ", recipe.configureFlags()));
    }
    Path log = settings.cache().runtimes().resolve(target + ".build.log");
    String what = step + " for " + target;
    listener.started(what);
    try {
      if (!Tool.run(command, tree, environment, log)) {
        List<String> lines = Tool.lines(log);
        List<String> last =
            lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size());
        throw new Failure(
            DiagnosticId.BUILD_FAILED,
            what + " failed:\n  " + String.join("\n  ", last),
            "The whole output is in " + log + ". Check the patches, the flags and the compilers.");
      }
    } finally {
      listener.finished(what);
    }
  }
}
