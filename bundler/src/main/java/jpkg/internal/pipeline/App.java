package jpkg.internal.pipeline;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import jpkg.internal.model.Assembly;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.BuildTarget;
import jpkg.internal.model.Inventory;
import jpkg.internal.model.Product;
import jpkg.internal.model.Role;
import jpkg.internal.producer.compact.Compactor;
import jpkg.internal.vfs.Content;
import org.jspecify.annotations.Nullable;

/**
 * One app's part in each stage of a build. Methods that take a target run in parallel.
 *
 * @param <W> the result of a walk
 * @param <R> a runtime on this machine's disk
 */
public interface App<W, R> extends AutoCloseable {
  /** The request, with what the app's own configuration adds to it. */
  BuildRequest request();

  /** What outputs are called when {@code --output} does not say. */
  String name();

  List<BuildTarget> targets();

  /** How a release presents it. */
  Product product() throws IOException;

  /** Its commands that the executables won't hold. */
  default List<String> otherCommands() {
    return List.of();
  }

  /** Known once it has been walked. */
  default @Nullable Role role() {
    return null;
  }

  default boolean isServer() {
    Role role = role();
    return role != null && role.isServer();
  }

  /** The files that the build reads but that may not ship, which no output may replace. */
  List<Path> inputs();

  /** Runs first, alone, and never in a dry run. */
  default void beforeBuild() throws IOException {}

  /** Runs beside the walk, and never in a dry run. */
  R runtime(BuildTarget target) throws IOException;

  /** Runs once for all targets. It is told where the outputs go, so that it can leave them out. */
  W walk(List<Path> outputs) throws IOException;

  /** Narrows a walk to one target. */
  W select(W walk, BuildTarget target) throws IOException;

  Inventory inventory(W selected);

  /** The contents that are compressed when the user has not said what to compress. */
  default List<Content> cold(W selected) {
    return List.of();
  }

  /** The most bytes that an executable for the target can carry. */
  long maxPayloadSize(BuildTarget target);

  Assembly assemble(W selected, R runtime, BuildTarget target) throws IOException;

  /** The bytes that {@code --locales en} would free, or 0 if that is not worth saying. */
  default long localeSaving(R runtime) throws IOException {
    return 0;
  }

  /** What makes the executable compact, if the user asks for that. */
  default Optional<Compactor> compactor(W selected, R runtime) {
    return Optional.empty();
  }

  /** What the user wants done with each finished executable, if anything. */
  default Optional<Hook> afterBuild() {
    return Optional.empty();
  }

  @Override
  default void close() {}

  /** Work on an executable that stands at its final path. */
  interface Hook {
    void run(Path executable) throws IOException;
  }
}
