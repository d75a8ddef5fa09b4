package jpkg.internal.model;

import java.util.Set;
import jpkg.internal.fetch.Targets;

/**
 * All the ways in which pkg's command line differs from jpkg's, beyond its flags. A command picks
 * one of the two, and each stage reads only the trait that concerns it.
 *
 * @param alwaysExe whether Windows gets {@code .exe} even where {@code --output} is exact
 * @param pkgVariables whether {@code PKG_CACHE_PATH} and {@code PKG_NODE_PATH} count
 * @param scriptStandsAlone whether a script as the input ignores its package's name and config, and
 *     is the only input that takes {@code --config}
 * @param onlyNamedFiles whether own files ship only if code or the manifest names them
 * @param pkgRuntime whether the app gets {@code process.pkg}, and a mount named after its folder
 * @param expectsHiddenSource whether users count on their source staying out
 * @param knowsServers whether a start script or a framework makes a package a server
 * @param ignoredKeys of the configuration, since pkg takes no notice of them
 */
public record Dialect(
    Targets.Spelling targets,
    boolean alwaysExe,
    boolean pkgVariables,
    boolean scriptStandsAlone,
    boolean onlyNamedFiles,
    boolean pkgRuntime,
    boolean expectsHiddenSource,
    boolean knowsServers,
    Set<String> ignoredKeys) {
  public static final Dialect JPKG =
      new Dialect(Targets.Spelling.JPKG, false, false, false, false, false, false, true, Set.of());
  public static final Dialect PKG =
      new Dialect(
          Targets.Spelling.PKG,
          true,
          true,
          true,
          true,
          true,
          true,
          false,
          Set.of("output", "script", "server", "name"));
}
