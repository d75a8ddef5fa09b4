package jpkg.internal.model.node;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What makes an app a server.
 *
 * @param checkout the folder that its home stands for
 * @param outputs what its tsconfig, build scripts and start command name; where git ignores one of
 *     these, it is build output
 */
public record Server(Path checkout, List<Path> outputs, @Nullable FrameworkOutput framework) {
  /** Whether it runs in a traced copy of the project, and so sees none of the project itself. */
  public boolean movesIntoCopy() {
    return framework != null
        && framework.traced() != null
        && checkout.startsWith(framework.traced());
  }
}
