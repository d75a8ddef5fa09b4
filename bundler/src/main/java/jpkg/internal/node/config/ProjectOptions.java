package jpkg.internal.node.config;

import java.io.OutputStream;
import java.nio.file.Path;
import java.util.function.Supplier;
import jpkg.api.Diagnostic;
import jpkg.api.JpkgException;
import org.jspecify.annotations.Nullable;

/**
 * How to read a project.
 *
 * @param configFile the file that {@code --config} names
 * @param pkgCommandLine whether pkg's rules apply
 * @param node a Node that this host can run; asked for only by a JavaScript config
 * @param hookOutput gets what hooks and JavaScript configs print
 */
public record ProjectOptions(
    @Nullable Path configFile,
    boolean pkgCommandLine,
    Supplier<Path> node,
    OutputStream hookOutput) {
  public static ProjectOptions defaults() {
    return new ProjectOptions(null, false, ProjectOptions::noNode, OutputStream.nullOutputStream());
  }

  private static Path noNode() {
    throw new JpkgException(
        Diagnostic.error(
            "config-needs-node", "no Node is at hand to run the config", "Write it as JSON."));
  }
}
