package jpkg.internal.walker.node;

import java.nio.file.Path;
import java.util.List;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Fetching;
import jpkg.internal.walker.node.git.Git;

/**
 * What a walk needs to know of the build.
 *
 * @param outputs every file that the build will write; none of them ships
 * @param withheld files that it only reads, and that don't ship either
 * @param built what the project says that its own build writes
 */
public record WalkOptions(List<Path> outputs, List<Path> withheld, List<Path> built, Git git) {
  public static WalkOptions of(List<Path> outputs, List<Path> built, BuildRequest request) {
    Path git = Fetching.settings(request).findProgram("git", ".exe").orElse(null);
    return new WalkOptions(
        outputs, request.privateFiles(), built, new Git(git, request.environment()));
  }
}
