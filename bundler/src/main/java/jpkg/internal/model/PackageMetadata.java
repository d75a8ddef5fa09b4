package jpkg.internal.model;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What package managers show of an app. Any of it may be missing.
 *
 * @param maintainer as {@code Name <mail>}, or as much of that as is known
 * @param repository as the app spells it
 */
public record PackageMetadata(
    @Nullable String description,
    @Nullable String license,
    @Nullable String homepage,
    @Nullable String maintainer,
    @Nullable String repository) {

  /** These, with the gaps filled from the others. */
  public PackageMetadata or(PackageMetadata others) {
    return new PackageMetadata(
        either(description, others.description),
        either(license, others.license),
        either(homepage, others.homepage),
        either(maintainer, others.maintainer),
        either(repository, others.repository));
  }

  /** Its address on GitHub, from any of the spellings that npm and Maven take. */
  public @Nullable String gitHubProject() {
    String host = "(?:github:|(?:[\\w+:]+://|scm:git:)?(?:[^@/]+@)?(?:www\\.)?github\\.com[:/])?";
    Matcher match =
        Pattern.compile(host + "([\\w-]+/[\\w.-]+?)(?:\\.git)?(?:[/#].*)?")
            .matcher(Objects.requireNonNullElse(repository, ""));
    return match.matches() ? "https://github.com/" + match.group(1) : null;
  }

  private static @Nullable String either(@Nullable String first, @Nullable String second) {
    String text = first == null || first.isBlank() ? second : first;
    return text == null || text.isBlank() ? null : text.strip();
  }
}
