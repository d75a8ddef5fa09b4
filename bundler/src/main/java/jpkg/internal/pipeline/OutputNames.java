package jpkg.internal.pipeline;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.fetch.Platform;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.BuildTarget;
import jpkg.internal.model.Options;

/** Decides where each target's executable goes. */
final class OutputNames {
  private OutputNames() {}

  /**
   * The absolute paths, in the order of the targets.
   *
   * @param inputs files that a derived name steps aside for
   */
  static List<Path> of(
      BuildRequest request, String appName, List<BuildTarget> targets, List<Path> inputs) {
    boolean given = request.has(Options.OUTPUT);
    Path base = base(request, appName);
    boolean byCpu = cpuMatters(request, targets);
    var outputs = new ArrayList<Path>();
    for (BuildTarget target : targets) {
      String name =
          base.getFileName()
              + differing(targets, target, BuildTarget::runtimeToken)
              + differing(targets, target, each -> each.platform().os().token())
              + (byCpu ? differing(targets, target, each -> each.platform().arch().token()) : "");
      boolean exact = given && targets.size() == 1 && !request.dialect().alwaysExe();
      if (target.platform().os() == Platform.Os.WINDOWS && !exact && !hasExe(name)) {
        name += ".exe";
      }
      if (!given && isTaken(base.resolveSibling(name), inputs)) {
        name += "-" + target.platform().os().token();
      }
      outputs.add(base.resolveSibling(name));
    }
    return outputs;
  }

  private static Path base(BuildRequest request, String appName) {
    Path output = request.get(Options.OUTPUT);
    if (output == null) {
      String name = appName.replaceAll("[/\\\\:*?\"<>|\\p{Cntrl}]", "_");
      if (name.isBlank() || name.equals(".") || name.equals("..")) {
        throw Failure.usage(
            "\"" + appName + "\" can't name a file", "Name the output with --output.");
      }
      return request.get(Options.OUT_PATH, request.folder()).resolve(name).normalize();
    }
    if (request.has(Options.OUT_PATH)) {
      throw Failure.usage(
          "--output and --out-path can't be used together", "Leave one of them out.");
    }
    return output;
  }

  /** Each platform has a usual CPU, so {@code linux,macos} differ in no part that was named. */
  private static boolean cpuMatters(BuildRequest request, List<BuildTarget> targets) {
    return String.join(",", request.targetsOrDefault()).matches("(?is).*(x|arm|x86_)64.*")
        || targets.stream().map(each -> each.platform().os()).distinct().count() < targets.size();
  }

  private static String differing(
      List<BuildTarget> all, BuildTarget target, Function<BuildTarget, String> part) {
    String own = part.apply(target);
    return all.stream().map(part).allMatch(own::equals) ? "" : "-" + own;
  }

  /** {@code jpkg build hello -t host} would otherwise collide with the folder that it builds. */
  private static boolean isTaken(Path output, List<Path> inputs) {
    return inputs.stream()
        .map(Path::normalize)
        .anyMatch(
            input ->
                input.equals(output) || (Files.isDirectory(output) && input.startsWith(output)));
  }

  private static boolean hasExe(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(".exe");
  }
}
