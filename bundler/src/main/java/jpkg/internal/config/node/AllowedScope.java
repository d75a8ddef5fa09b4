package jpkg.internal.config.node;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.glob.Glob;
import jpkg.internal.glob.GlobList;
import jpkg.internal.model.node.IgnoredPaths;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.vfs.SlashPaths;
import org.jspecify.annotations.Nullable;

/** The files and packages to which an entry of {@code allow} is narrowed, in any letter case. */
final class AllowedScope {
  private final Path folder;

  /** They match as in {@code ignore}, which sees through hoisting and pnpm's store. */
  private final @Nullable IgnoredPaths files;

  private final @Nullable GlobList packages;

  /** Globs start from the folder. */
  AllowedScope(Fields entry, Path folder) {
    this.folder = folder;
    for (String name : entry.strings("package")) {
      if (!name.strip().matches("!?(@[^@/]+/)?[^@/\\\\]+")) {
        throw entry.invalid(
            "package", "can't be \"" + name + "\"", "Give the name, with no version or folder.");
      }
    }
    files = entry.get("file") == null ? null : new IgnoredPaths(globs(entry, "file"));
    packages = entry.get("package") == null ? null : globs(entry, "package");
  }

  boolean holds(Finding finding, Path project) {
    try {
      List<Path> subjects =
          finding.subjects().stream().map(path -> project.resolve(path).normalize()).toList();
      return (files == null || subjects.stream().map(this::pathOf).anyMatch(files::covers))
          && (packages == null
              || subjects.stream().map(AllowedScope::packageOf).anyMatch(packages::covers));
    } catch (IllegalArgumentException noPathFromHere) {
      // On Windows: a URL, or a file on another drive.
      return files == null && packages == null;
    }
  }

  private GlobList globs(Fields entry, String key) {
    return Globs.read(entry, key, folder, glob -> Glob.of(lowerCase(glob)));
  }

  private String pathOf(Path file) {
    return lowerCase(SlashPaths.relative(folder, file));
  }

  /** The name under which it is installed, or else that of the nearest package.json. */
  private static String packageOf(Path file) {
    List<String> names = List.of(lowerCase(SlashPaths.of(file)).split("/", -1));
    int first = names.lastIndexOf(Resolver.NODE_MODULES) + 1;
    if (first > 0 && first < names.size()) {
      int length = names.get(first).startsWith("@") ? 2 : 1;
      return String.join("/", names.subList(first, Math.min(first + length, names.size())));
    }
    String name = null;
    // A path from the root of the shipped files may lead nowhere from the project's folder.
    Path above = Files.exists(file) ? file : null;
    for (; above != null && name == null; above = above.getParent()) {
      name = PackageJson.readIfSound(above).name();
    }
    return lowerCase(Objects.toString(name, ""));
  }

  private static String lowerCase(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
