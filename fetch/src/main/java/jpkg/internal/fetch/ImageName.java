package jpkg.internal.fetch;

import java.net.URI;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * An image in a registry.
 *
 * @param registry its host, perhaps with a port
 * @param version a tag or a digest
 */
public record ImageName(String registry, String repository, String version) {
  public static final String DIGEST = "sha256:[0-9a-f]{64}";

  static final String DOCKER_HUB = "registry-1.docker.io";

  private static final Set<String> DOCKER_HUB_ALIASES =
      Set.of("docker.io", "index.docker.io", "registry.hub.docker.com");

  /** As for Docker, the first part is a host only if it has a dot or a port, or is localhost. */
  private static final Pattern SYNTAX =
      Pattern.compile(
          "(?:(?<registry>(?=localhost/|[^/]*[.:])(?:[\\w.-]+|\\[[0-9a-f:]+])(?::\\d{1,5})?)/)?"
              + "(?<repository>[a-z0-9][a-z0-9._-]*(?:/[a-z0-9][a-z0-9._-]*)*)"
              + "(?::(?<tag>\\w[\\w.-]{0,127}))?"
              + ("(?:@(?<digest>" + DIGEST + "))?"));

  /** Reads it as {@code docker pull} does. A digest beats a tag. */
  public static Optional<ImageName> parse(String text) {
    var parts = SYNTAX.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String registry = canonical(Objects.requireNonNullElse(parts.group("registry"), DOCKER_HUB));
    String repository = parts.group("repository");
    boolean official = registry.equals(DOCKER_HUB) && !repository.contains("/");
    String tag = Objects.requireNonNullElse(parts.group("tag"), "latest");
    return Optional.of(
        new ImageName(
            registry,
            official ? "library/" + repository : repository,
            Objects.requireNonNullElse(parts.group("digest"), tag)));
  }

  static String canonical(String registry) {
    return DOCKER_HUB_ALIASES.contains(registry) ? DOCKER_HUB : registry;
  }

  boolean hasDigest() {
    return version.matches(DIGEST);
  }

  URI registryUrl(String scheme) {
    return Addresses.parseUrl(scheme + "://" + registry + "/v2/", "the image's registry");
  }

  @Override
  public String toString() {
    return registry + "/" + repository + (hasDigest() ? "@" : ":") + version;
  }
}
