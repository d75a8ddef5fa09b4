package jpkg.internal.model;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An app as a release presents it.
 *
 * @param packageName as npm would know it, with its scope
 * @param commands what its users type; the executable is named after the first
 * @param folder where its licence and its README lie, if it has a place for them
 */
public record Product(
    String name,
    String packageName,
    @Nullable String version,
    PackageMetadata metadata,
    List<String> commands,
    @Nullable Path folder) {}
