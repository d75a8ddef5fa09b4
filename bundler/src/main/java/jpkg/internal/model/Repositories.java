package jpkg.internal.model;

import java.nio.file.Files;
import java.nio.file.Path;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.resolve.Resolver;
import org.jspecify.annotations.Nullable;

/** Finds the checkout around a project. */
public final class Repositories {
  private Repositories() {}

  /**
   * The top of the git repository that a folder lies in or, in a copy without one, of its
   * workspace.
   */
  public static @Nullable Path topAbove(Path folder) {
    Path workspace = null;
    for (Path above = folder;
        above != null && !above.endsWith(Resolver.NODE_MODULES);
        above = above.getParent()) {
      if (Files.exists(above.resolve(".git"))) {
        return above;
      }
      workspace = isWorkspace(above) ? above : workspace;
    }
    return workspace;
  }

  public static boolean isWorkspace(Path folder) {
    return Files.exists(folder.resolve("pnpm-workspace.yaml"))
        || PackageJson.readIfSound(folder).json().has("workspaces");
  }
}
