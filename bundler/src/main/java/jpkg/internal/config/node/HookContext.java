package jpkg.internal.config.node;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Where hooks and JavaScript configs run.
 *
 * @param node a Node that this host can run; asked for only by a JavaScript config
 * @param output gets what they print
 */
public record HookContext(
    Path folder, Map<String, String> environment, Supplier<Path> node, OutputStream output) {

  Process start(List<String> command, Map<String, String> moreVariables) throws IOException {
    var builder = new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().clear();
    builder.environment().putAll(environment);
    builder.environment().putAll(moreVariables);
    return builder.start();
  }
}
