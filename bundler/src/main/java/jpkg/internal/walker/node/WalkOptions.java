package jpkg.internal.walker.node;

import java.nio.file.Path;
import java.util.List;

/**
 * What a walk needs to know of the build.
 *
 * @param outputs every file that the build will write; none of them ships
 */
public record WalkOptions(List<Path> outputs) {}
