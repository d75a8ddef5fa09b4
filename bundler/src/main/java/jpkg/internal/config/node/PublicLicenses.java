package jpkg.internal.config.node;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import jpkg.internal.resolve.PackageJson;

/** Which packages pkg takes for public, and so ships with their source. */
final class PublicLicenses {
  /** The only ones that pkg knows. It hides the source of an app under GPL-3.0, for one. */
  private static final Set<String> NAMES =
      Set.of(
          """
          apache 2.0|apache license 2.0|apache license, version 2.0|apache-2.0|artistic-2.0|bsd
          bsd-2-clause|bsd-3-clause|cc-by-3.0|cc0-1.0|gplv3|isc|lgpl-2.1+|mit|mpl|mpl-2.0|mplv2.0
          nasa-1.3|public domain|unlicense|wtfpl|x11|zlib"""
              .split("[|\n]"));

  private PublicLicenses() {}

  static boolean isPublic(PackageJson manifest) {
    String license = manifest.license();
    if (license == null || isPrivate(manifest)) {
      return false;
    }
    String expression = license.toLowerCase(Locale.ROOT).replaceAll("^\\(|\\)$", "");
    return Stream.of(" or ", " and ", "/", ",")
        .flatMap(separator -> Stream.of(expression.split(separator)))
        .anyMatch(NAMES::contains);
  }

  /** By JavaScript's truth, so that {@code "private": "true"} counts too. */
  private static boolean isPrivate(PackageJson manifest) {
    return !String.valueOf(manifest.json().get("private")).matches("null|false|0|\"\"");
  }
}
