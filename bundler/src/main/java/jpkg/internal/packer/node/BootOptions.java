package jpkg.internal.packer.node;

import java.util.List;
import jpkg.internal.model.node.Project;
import org.jspecify.annotations.Nullable;

/**
 * How the app is to start.
 *
 * @param mountName the folder below /snapshot
 * @param nodeOptions the flags for Node and V8 that are baked in
 * @param pkgContract whether the app gets {@code process.pkg} and the rest that pkg's users expect
 * @param unpackPaths the shipped files that native code gets to see; absent for all of them
 * @param languages those that {@code --locales} kept; none if it dropped nothing
 */
public record BootOptions(
    String mountName,
    Project project,
    List<String> nodeOptions,
    boolean bytecode,
    boolean sourceless,
    boolean pkgContract,
    boolean debug,
    boolean hidesConsole,
    @Nullable List<String> unpackPaths,
    List<String> prunedPaths,
    List<String> languages,
    String appName,
    String jpkgVersion) {}
