package jpkg.internal.walker.node.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The user's git.
 *
 * @param program absent if there is none on the {@code PATH}
 */
public record Git(@Nullable Path program, Map<String, String> environment) {
  /**
   * The files and folders below a folder that aren't ignored, or null if git can't say. Git lists a
   * repository within as one name.
   */
  @Nullable Set<String> unignoredIn(Path folder) throws InterruptedException {
    if (program == null) {
      return null;
    }
    // The file system monitor is the one hook that a listing could run.
    String arguments =
        "-c core.fsmonitor=false ls-files -z --cached --others --exclude-standard --exclude=node_modules";
    var builder = new ProcessBuilder(program.toString()).directory(folder.toFile());
    builder.command().addAll(List.of(arguments.split(" ", -1)));
    builder.environment().clear();
    builder.environment().putAll(environment);
    // A build that a git hook starts is told of a repository that may be another.
    builder
        .environment()
        .keySet()
        .removeAll(List.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"));
    try {
      Process git = builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
      var paths = new HashSet<String>();
      for (String path : new String(git.getInputStream().readAllBytes(), UTF_8).split("/?\0", -1)) {
        int end = path.length();
        while (end > 0 && paths.add(path.substring(0, end))) {
          end = path.lastIndexOf('/', end - 1);
        }
      }
      return git.waitFor() == 0 ? paths : null;
    } catch (IOException cannotStart) {
      return null;
    }
  }
}
