package jpkg.internal.node.config;

import java.nio.file.Path;
import java.util.List;
import jpkg.api.Diagnostic;
import jpkg.internal.node.resolve.PackageJson;
import org.jspecify.annotations.Nullable;

/**
 * The app that an input stands for. Close it once the last hook has run.
 *
 * @param folder the real folder of its package.json or, with none, of its entry
 * @param entry as declared; it need not exist until {@code preBuild} has run
 * @param scriptInput whether the input was the entry itself
 * @param name what its executables are called by default
 */
public record Project(
    Path folder,
    Path entry,
    @Nullable PackageJson manifest,
    boolean scriptInput,
    boolean pkgCommandLine,
    String name,
    PkgConfig config,
    List<Diagnostic> diagnostics)
    implements AutoCloseable {

  /**
   * Reads the project at a folder, a package.json or a script.
   *
   * @throws jpkg.api.JpkgException if it is missing, or its package.json or config is faulty
   */
  public static Project locate(Path input, ProjectOptions options) {
    return new Locator(input, options).project();
  }

  @Override
  public void close() {
    config.hooks().close();
  }
}
