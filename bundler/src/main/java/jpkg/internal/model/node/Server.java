package jpkg.internal.model.node;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What makes an app a server.
 *
 * @param checkout the folder that its home stands for
 * @param app the package that serves: the project, a member of its workspace, or its built folder
 */
public record Server(Path checkout, Path app, @Nullable FrameworkOutput framework) {
  /** Whether it runs in a traced copy of the project, and so sees none of the project itself. */
  public boolean movesIntoCopy() {
    return framework != null
        && framework.traced() != null
        && checkout.startsWith(framework.traced());
  }
}
