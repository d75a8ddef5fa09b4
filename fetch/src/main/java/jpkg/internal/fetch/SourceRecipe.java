package jpkg.internal.fetch;

import java.nio.file.Path;
import java.util.List;

/**
 * How to compile Node.
 *
 * @param patches applied in order, as by {@code patch -p1}
 */
public record SourceRecipe(List<Path> patches, List<String> configureFlags) {}
