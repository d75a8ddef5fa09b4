package jpkg.internal.model;

import org.jspecify.annotations.Nullable;

/**
 * A package that ships: a line in the size summary and in the SBOM.
 *
 * @param root its folder or archive among the shipped files; empty for the shipment's root
 * @param ecosystem the package-URL type: {@code npm}, {@code maven} or {@code generic}
 * @param name {@code @scope/name} for npm, {@code group:artifact} for Maven
 * @param license as the package declares it
 * @param own whether it is the user's own code, as opposed to an installed package
 */
public record Component(
    String root,
    String ecosystem,
    String name,
    @Nullable String version,
    @Nullable String license,
    boolean own) {}
