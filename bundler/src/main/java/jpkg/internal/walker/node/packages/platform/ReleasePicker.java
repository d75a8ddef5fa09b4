package jpkg.internal.walker.node.packages.platform;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import jpkg.internal.fetch.Npm;
import org.jspecify.annotations.Nullable;
import org.semver4j.Semver;

/** Says which release a dependency means. It never asks a registry, so that a build repeats. */
final class ReleasePicker {
  private static final String ALIAS = "npm:";

  private final Path project;
  private @Nullable List<Release> locked;

  ReleasePicker(Path project) {
    this.project = project;
  }

  /**
   * The locked release, else the one that the dependent names exactly, else that of its siblings.
   *
   * @param siblings the installed versions of the dependent's other packages with the same range
   */
  Optional<Release> pick(String dependency, String spec, Collection<String> siblings)
      throws IOException {
    int at = spec.lastIndexOf('@');
    boolean alias = spec.startsWith(ALIAS) && at > ALIAS.length();
    String name = alias ? spec.substring(ALIAS.length(), at) : dependency;
    String range = (alias ? spec.substring(at + 1) : spec).replaceFirst("^=?v?(?=\\d)", "");
    if (locked == null) {
      locked = LockFiles.readNearest(project);
    }
    List<Release> candidates = locked.stream().filter(each -> each.name().equals(name)).toList();
    if (Npm.isExactVersion(range)) {
      return Optional.of(withVersion(name, range, candidates));
    }
    Release best = null;
    Semver highest = null;
    for (Release candidate : candidates) {
      Semver version = Semver.parse(candidate.version());
      if (siblings.contains(candidate.version())) {
        return Optional.of(candidate);
      } else if (version != null
          && (candidates.size() == 1 || satisfies(version, range))
          && (highest == null || version.isGreaterThan(highest))) {
        best = candidate;
        highest = version;
      }
    }
    return best != null
        ? Optional.of(best)
        : siblings.stream().findFirst().map(version -> withVersion(name, version, candidates));
  }

  private static Release withVersion(String name, String version, List<Release> candidates) {
    return candidates.stream()
        .filter(candidate -> candidate.version().equals(version))
        .findFirst()
        .orElse(new Release(name, version, null, null));
  }

  private static boolean satisfies(Semver version, String range) {
    try {
      return version.satisfies(range);
    } catch (NumberFormatException tooLarge) {
      return false;
    }
  }
}
