package jpkg.internal.config.node;

import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;
import jpkg.internal.model.Dialect;
import org.jspecify.annotations.Nullable;

/**
 * How to read a project.
 *
 * @param configFile the file that {@code --config} names
 * @param hooksModule a JavaScript module whose hooks take the place of the config's
 */
public record ProjectOptions(
    @Nullable Path configFile,
    @Nullable Path hooksModule,
    Dialect dialect,
    HookContext hookContext) {

  /** jpkg's own rules; hooks run here, unheard, with the Node on the path. */
  public static ProjectOptions defaults() {
    var context =
        new HookContext(
            Path.of("."), Map.of(), () -> Path.of("node"), OutputStream.nullOutputStream());
    return new ProjectOptions(null, null, Dialect.JPKG, context);
  }
}
