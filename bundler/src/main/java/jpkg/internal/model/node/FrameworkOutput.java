package jpkg.internal.model.node;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a framework's production build left for its server.
 *
 * @param folder all of it ships, except {@code omitted}
 * @param loaded the scripts, and folders of scripts, that the server loads by computed names
 * @param emptied folders in which nothing that the server wrote outlives the next build
 * @param traced a folder with its own cut-down node_modules, to which no package may be added
 * @param placed folders that ship at another path than their own
 * @param ownServer whether the framework's own server runs, so that the output names all it needs
 * @param packages those that the server may load though the output does not name them
 * @param tools the packages that only build it
 */
public record FrameworkOutput(
    Path folder,
    List<Path> omitted,
    List<Path> loaded,
    List<Path> emptied,
    @Nullable Path traced,
    Map<Path, Path> placed,
    boolean ownServer,
    List<String> packages,
    List<String> tools) {
  public boolean holds(Path path) {
    return path.startsWith(folder) || (traced != null && path.startsWith(traced));
  }

  /** Where a file of the project ships. */
  public Path place(Path path) {
    for (Map.Entry<Path, Path> move : placed.entrySet()) {
      if (path.startsWith(move.getKey())) {
        return move.getValue().resolve(move.getKey().relativize(path));
      }
    }
    return path;
  }
}
