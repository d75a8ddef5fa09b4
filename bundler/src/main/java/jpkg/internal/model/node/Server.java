package jpkg.internal.model.node;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What makes an app a server.
 *
 * @param checkout the folder that its home stands for
 */
public record Server(Path checkout, @Nullable FrameworkOutput framework) {
  /** Whether it runs in a traced copy of the project, and so sees none of the project itself. */
  public boolean movesIntoCopy() {
    return framework != null
        && framework.traced() != null
        && checkout.startsWith(framework.traced());
  }
}
