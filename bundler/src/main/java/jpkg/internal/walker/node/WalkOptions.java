package jpkg.internal.walker.node;

import java.nio.file.Path;
import java.util.List;

/**
 * What a walk needs to know of the build.
 *
 * @param outputs every file that the build will write; none of them ships
 * @param withheld files that it only reads, and that don't ship either
 */
public record WalkOptions(List<Path> outputs, List<Path> withheld) {
  public WalkOptions(List<Path> outputs) {
    this(outputs, List.of());
  }
}
