package jpkg.internal.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jpkg.internal.format.container.ReleaseMark;
import jpkg.internal.model.BuildResult;

/** Tells a maintainer what to do with the files of a release. */
final class NextSteps {
  private NextSteps() {}

  static List<String> lines(BuildResult result, Console console) {
    List<String> files = result.releaseFiles().stream().map(console::shorten).toList();
    boolean isPrerelease =
        files.stream().anyMatch(file -> file.matches(".*-\\d+\\.\\d+\\.\\d+-[^/]*\\.tgz"));
    var steps = new ArrayList<String>();
    steps.add("Start each executable on its own platform.");
    steps.add(
        "Upload the files"
            + (files.stream().anyMatch(file -> file.matches(".*(\\.rb|install\\.ps1)"))
                ? ", unchanged, to the release's download URL."
                : " where your users will find them."));
    for (String file : files) {
      String name = file.replaceFirst(".*[/\\\\]", "");
      if (name.endsWith(".tgz")) {
        // Without the dot, npm takes it for a repository.
        steps.add(
            "npm publish "
                + quoted(Path.of(file).isAbsolute() ? file : "./" + file)
                + (isPrerelease ? " --tag next" : ""));
      } else if (name.endsWith(".rb")) {
        steps.add("Commit " + name + " to Formula/ in your tap.");
      } else if (name.endsWith(".json")
          && !name.endsWith(".cdx.json")
          && !name.equals(ReleaseMark.INDEX)) {
        steps.add("Commit " + name + " to your Scoop bucket.");
      } else if (name.endsWith(".oci.tar")) {
        steps.add("skopeo copy --all " + quoted("oci-archive:" + file) + " docker://NAME:TAG");
      }
    }
    var lines =
        new ArrayList<>(
            List.of("Next, in this order (`jpkg init` writes a workflow that does it all):"));
    steps.forEach(step -> lines.add("  " + Console.printable(step)));
    return lines;
  }

  private static String quoted(String word) {
    return word.matches("[\\w./\\\\:+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
